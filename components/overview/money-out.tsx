import type { ReactNode } from "react";
import { labelOfReason } from "@/lib/after-sales/books/reasons";
import { formatMoney } from "@/lib/core/money";
import type { Overview } from "@/lib/services/overview/overview";
import { BarChart, type Series } from "../ui/bar-chart";
import { formatDay } from "../ui/calendar";
import { counted } from "../ui/counted";
import { Link, TextLink } from "../ui/link";
import { Section } from "../ui/section";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { rowsAddress } from "./queries";

const APPROVERS: Series[] = [
  { key: "policy", label: "Approved by policy", colour: "indigo" },
  { key: "people", label: "Approved by people", colour: "teal" },
];

const DEFINITION = "Refunds and store credit, on the day that the provider accepted them.";

export function MoneyOut({ overview }: { overview: Overview }) {
  const { currency } = overview;
  return (
    <Section title="Money out" aside={DEFINITION}>
      {currency ? (
        <div className="grid rounded-lg border xl:grid-cols-[minmax(0,1fr)_20rem]">
          <ByDay overview={overview} currency={currency} />
          <div className="space-y-4 p-4 max-xl:border-t xl:border-l">
            <ByReason overview={overview} currency={currency} />
            <ByCurrency overview={overview} />
          </div>
        </div>
      ) : (
        <p className="rounded-lg border px-4 py-12 text-center text-muted">
          No money went out in this time. Choose a longer range to see earlier refunds.
        </p>
      )}
    </Section>
  );
}

type Props = { overview: Overview; currency: string };

function ByDay({ overview, currency }: Props) {
  const { addressWith } = useView();
  const format = (amount: number) => formatMoney(amount, currency);
  const paid = overview.paid.find(({ key }) => key === currency);
  const cameBack = overview.cameBack.find(({ key }) => key === currency);
  const tabs = overview.currencies.map((code) => ({
    label: code,
    href: addressWith({ currency: code }),
    current: code === currency,
  }));
  const bars = overview.days.map(({ day, paid: values }) => ({
    label: formatDay(day),
    href: rowsAddress(overview, { show: "paid", currency, day }),
    values,
  }));

  return (
    <div className="flex min-w-0 flex-col justify-between gap-4 p-4">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="tabular-nums">
          <Link
            href={rowsAddress(overview, { show: "paid", currency })}
            className="rounded-xs font-semibold text-2xl tracking-tight hover:text-accent"
          >
            {format(paid?.amount ?? 0)}
          </Link>
          <p className="mt-0.5 text-muted">
            in {counted(paid?.count ?? 0, "payout")}
            {cameBack && (
              <>
                {" · "}
                <TextLink href={rowsAddress(overview, { show: "came_back", currency })}>
                  {format(cameBack.amount)} came back
                </TextLink>
              </>
            )}
          </p>
        </div>
        {tabs.length > 1 && <Tabs label="Currency" tabs={tabs} />}
      </div>
      <BarChart label={`Money out by day, in ${currency}`} series={APPROVERS} bars={bars} format={format} />
    </div>
  );
}

function ByReason({ overview, currency }: Props) {
  const largest = overview.reasons[0]?.amount;
  if (!largest) return null;
  return (
    <Breakdown title="By reason">
      {overview.reasons.map(({ key, amount }) => (
        <Line key={key} href={rowsAddress(overview, { show: "paid", currency, kind: key })}>
          <span
            className="absolute inset-y-0 left-0 -z-10 min-w-1 rounded-md bg-accent-soft"
            style={{ width: `${(100 * amount) / largest}%` }}
          />
          <span className="truncate">{labelOfReason(key)}</span> {formatMoney(amount, currency)}
        </Line>
      ))}
    </Breakdown>
  );
}

function ByCurrency({ overview }: { overview: Overview }) {
  if (overview.paid.length === 0) return null;
  return (
    <Breakdown title="By currency">
      {overview.paid.map(({ key: currency, count, amount }) => (
        <Line key={currency} href={rowsAddress(overview, { show: "paid", currency })}>
          <span className="text-muted">{counted(count, "payout")}</span> {formatMoney(amount, currency)}
        </Line>
      ))}
    </Breakdown>
  );
}

function Breakdown({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="mb-1.5 px-2 font-medium text-muted text-xs">{title}</h3>
      <ul aria-label={title} className="space-y-1">
        {children}
      </ul>
    </div>
  );
}

function Line({ href, children }: { href: string; children: ReactNode }) {
  return (
    <li>
      <Link
        href={href}
        className="relative isolate flex h-7 items-center justify-between gap-3 rounded-md px-2 tabular-nums hover:bg-hover"
      >
        {children}
      </Link>
    </li>
  );
}
