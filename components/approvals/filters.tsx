import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { ACTION_TITLES } from "@/lib/after-sales/actions/names";
import { nameOfRule } from "@/lib/services/approvals/rule-name";
import { approvalChoicesQuery } from "../live/queries";
import type { Params } from "../ui/address";
import { Button } from "../ui/button";
import { Input, Label, Select } from "../ui/field";
import { ViewLink } from "../ui/link";
import { useView } from "../ui/use-view";

const FILTERS = ["kind", "tier", "currency", "rule", "only", "outcome", "by", "from", "to"];

/** A list that has changed starts at its top. */
export const FROM_THE_TOP = { after: undefined, id: undefined };

export const NO_FILTERS: Params = {
  ...Object.fromEntries([...FILTERS, "q"].map((name) => [name, undefined])),
  ...FROM_THE_TOP,
};

export function countFilters(params: Params): number {
  return FILTERS.filter((name) => params[name]).length;
}

const TIERS = { lowest: "Needs one person", highest: "Needs two people" };
const ESCALATED = { escalated: "Escalated" };
const STANDINGS = {
  ...ESCALATED,
  due_soon: "Due within 4 hours",
  awaiting_customer: "Waiting for the customer",
};
const OUTCOMES = {
  approved: "Approved",
  rejected: "Rejected",
  expired: "Expired",
  withdrawn: "Withdrawn",
  replaced: "Replaced",
};

export function Filters({ decided }: { decided: boolean }) {
  const { params, addressWith } = useView();
  const { currencies = [], rules = [], deciders = [] } = useQuery(approvalChoicesQuery).data ?? {};
  return (
    <fieldset
      aria-label="Filters"
      className="grid min-w-0 shrink-0 grid-cols-2 items-center gap-2 border-b bg-canvas px-4 py-2.5 md:flex md:flex-wrap md:px-5"
    >
      <Filter name="kind" label="Action" any="Any action" options={ACTION_TITLES} />
      <Filter name="tier" label="Tier" any="Any tier" options={TIERS} />
      <Filter
        name="currency"
        label="Currency"
        any="Any currency"
        options={Object.fromEntries(currencies.map((code) => [code, code]))}
      />
      <Filter
        name="rule"
        label="Rule"
        any="Any rule"
        options={Object.fromEntries(rules.map((rule) => [rule, nameOfRule(rule)]))}
      />
      <Filter name="only" label="Urgency" any="Any urgency" options={decided ? ESCALATED : STANDINGS} />
      {decided && (
        <>
          <Filter name="outcome" label="Outcome" any="Any outcome" options={OUTCOMES} />
          <Filter
            name="by"
            label="Decided by"
            any="By anyone"
            options={Object.fromEntries(deciders.map(({ id, name }) => [id, name]))}
          />
          <DayFilter name="from" label="From" />
          <DayFilter name="to" label="To" />
        </>
      )}
      {countFilters(params) > 0 && (
        <Button asChild size="small" variant="quiet">
          <ViewLink href={addressWith(NO_FILTERS)}>Clear</ViewLink>
        </Button>
      )}
    </fieldset>
  );
}

type FilterProps = { name: string; label: string; any: string; options: Record<string, string> };

function Filter({ name, label, any, options }: FilterProps) {
  const { params, replace } = useView();
  const value = params[name] ?? "";
  // An address can name what is not on offer, and the filter must still show that it is set.
  const offered = value ? { [value]: value, ...options } : options;
  return (
    <Select
      aria-label={label}
      value={value}
      data-set={value ? "" : undefined}
      className="data-set:border-primary md:h-8 md:w-auto md:max-w-44"
      onChange={(event) => replace({ [name]: event.target.value, ...FROM_THE_TOP })}
    >
      <option value="">{any}</option>
      {Object.keys({ ...options, ...offered }).map((option) => (
        <option key={option} value={option}>
          {offered[option]}
        </option>
      ))}
    </Select>
  );
}

function DayFilter({ name, label }: { name: string; label: string }) {
  const { params, replace } = useView();
  const field = useRef<HTMLInputElement>(null);
  // A year passes through 0002 and 0020 as it is typed, so the address sets the field only from outside.
  const day = params[name] ?? "";
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = day;
  }, [day]);

  return (
    <Label
      className="mb-0 flex items-center gap-2 font-normal text-muted max-md:col-span-2"
      htmlFor={`filter-${name}`}
    >
      <span className="max-md:w-10 max-md:shrink-0">{label}</span>
      <Input
        ref={field}
        id={`filter-${name}`}
        type="date"
        min="1970-01-01"
        max="2999-12-31"
        defaultValue={day}
        className="px-2 text-ink md:h-8 md:w-auto"
        onChange={({ target }) => target.validity.valid && replace({ [name]: target.value, ...FROM_THE_TOP })}
      />
    </Label>
  );
}
