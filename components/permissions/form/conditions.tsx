import { DAYS } from "@/lib/core/permissions-hours";
import { Input, Select, Textarea } from "../../ui/field";
import { dayName, PER, UNIT_MINUTES } from "../words";
import { Clause, flagged, OneOf, ProblemAt, Ticks } from "./clause";
import type { Draft, Editing } from "./draft";

const LINE = "flex flex-wrap items-center gap-2";

type Typed = "from" | "to" | "time_zone" | "listed" | "times" | "length" | "unit" | "per";

function bind(editing: Editing, field: Typed, path: string, label: string) {
  return {
    "aria-label": label,
    value: editing.draft[field],
    onChange: ({ target }: { target: { value: string } }) => editing.change({ [field]: target.value }),
    ...flagged(editing, path),
  };
}

export function HoursClause({ editing }: { editing: Editing }) {
  const { draft, change } = editing;
  return (
    <Clause words="When">
      <OneOf
        name="when"
        options={[
          [false, "At any time"],
          [true, "Only at these hours"],
        ]}
        chosen={draft.hasHours}
        onChange={(hasHours) => change({ hasHours })}
      />
      {draft.hasHours && (
        <>
          <Ticks
            editing={editing}
            path="hours.days"
            options={DAYS.map((day) => [day, dayName(day)] as const)}
            chosen={draft.days}
            onChange={(days) => change({ days })}
            className="flex flex-wrap gap-x-4"
          />
          <div className={LINE}>
            from <Input {...bind(editing, "from", "hours.from", "From")} className="max-w-20 tabular-nums" />
            to <Input {...bind(editing, "to", "hours.to", "To")} className="max-w-20 tabular-nums" />
            in
            <Input
              {...bind(editing, "time_zone", "hours.time_zone", "Time zone")}
              list="time-zones"
              className="max-w-56"
            />
            <datalist id="time-zones">
              {Intl.supportedValuesOf("timeZone").map((zone) => (
                <option key={zone} value={zone} />
              ))}
            </datalist>
          </div>
          {["hours.from", "hours.to", "hours.time_zone"].map((path) => (
            <ProblemAt key={path} editing={editing} path={path} />
          ))}
          <p className="text-muted text-xs/5">
            A request outside them is declined. One that people have approved waits for them to open.
          </p>
        </>
      )}
    </Clause>
  );
}

const CUSTOMERS: [Draft["customers"], string][] = [
  ["any", "Any customer"],
  ["own", "Only their own customers"],
  ["listed", "Only these customers"],
];

export function CustomersClause({ editing }: { editing: Editing }) {
  const { draft, change } = editing;
  return (
    <Clause words="For">
      <OneOf
        name="for"
        options={CUSTOMERS}
        chosen={draft.customers}
        onChange={(customers) => change({ customers })}
      />
      {draft.customers === "own" && (
        <p className="text-muted text-xs/5">
          Those whose orders name the staff member’s email address as their manager.
        </p>
      )}
      {draft.customers === "listed" && (
        <Textarea
          {...bind(editing, "listed", "customers", "Customers’ ids")}
          rows={3}
          placeholder="One id on each line"
        />
      )}
      <ProblemAt editing={editing} path="customers" />
    </Clause>
  );
}

export function LimitClause({ editing }: { editing: Editing }) {
  const { draft, change } = editing;
  const number = { inputMode: "numeric", className: "max-w-20 tabular-nums" } as const;
  return (
    <Clause words="How often">
      <OneOf
        name="how-often"
        options={[
          [false, "Without a limit"],
          [true, "Up to a limit"],
        ]}
        chosen={draft.hasLimit}
        onChange={(hasLimit) => change({ hasLimit })}
      />
      {draft.hasLimit && (
        <>
          <div className={LINE}>
            <Input {...bind(editing, "times", "limit.times", "Times")} {...number} />
            times in any
            <Input {...bind(editing, "length", "limit.window_minutes", "Length of the window")} {...number} />
            <Select
              {...bind(editing, "unit", "limit.window_minutes", "Unit of the window")}
              className="max-w-24"
            >
              {Object.keys(UNIT_MINUTES).map((unit) => (
                <option key={unit} value={unit}>
                  {draft.length === "1" ? unit : `${unit}s`}
                </option>
              ))}
            </Select>
            <Select {...bind(editing, "per", "limit.per", "Counted")} className="max-w-64">
              {Object.entries(PER).map(([per, words]) => (
                <option key={per} value={per}>
                  {words}
                </option>
              ))}
            </Select>
          </div>
          <ProblemAt editing={editing} path="limit.times" />
          <ProblemAt editing={editing} path="limit.window_minutes" />
          <p className="text-muted text-xs/5">
            Each action is counted apart. Renaming the rule starts its count afresh.
          </p>
        </>
      )}
    </Clause>
  );
}
