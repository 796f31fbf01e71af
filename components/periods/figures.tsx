import { formatMoney } from "@/lib/core/money";
import type { Movement } from "@/lib/services/books/movements";
import type { Report } from "@/lib/services/books/report";
import type { Total } from "@/lib/services/books/totals";
import { type Column, FigureTable } from "../ui/figure-table";
import { ViewLink } from "../ui/link";
import { Section } from "../ui/section";
import { type Figure, periodAddress } from "./queries";
import { MOVEMENTS } from "./words";

type LinkProps = { month: string; figure: Figure & { currency: string }; amount: number };

/** An amount that leads to its rows. */
export function FigureLink({ month, figure, amount }: LinkProps) {
  const text = formatMoney(amount, figure.currency);
  if (amount === 0) return <span className="font-normal text-muted">{text}</span>;
  return (
    <ViewLink
      href={periodAddress(month, figure)}
      className="rounded-xs underline decoration-line-strong underline-offset-3 hover:text-accent print:no-underline"
    >
      {text}
    </ViewLink>
  );
}

type Parts = Pick<Total, "currency" | "goods" | "tax" | "shipping" | "fees">;

const part = (label: string, read: (parts: Parts) => number): Column<Parts> => ({
  label,
  figure: true,
  cell: (parts) => (
    <span className={read(parts) === 0 ? "text-muted" : undefined}>
      {formatMoney(read(parts), parts.currency)}
    </span>
  ),
});

/** They add up to the amount. */
export const PARTS = [
  part("Goods", ({ goods }) => goods),
  part("Tax", ({ tax }) => tax),
  part("Shipping", ({ shipping }) => shipping),
  part("Fees kept", ({ fees }) => 0 - fees),
];

const CURRENCY: Column<{ currency: string }> = { label: "Currency", cell: (row) => row.currency };
const COUNT: Column<Total> = {
  label: "Payouts",
  figure: true,
  cell: (row) => row.count.toLocaleString("en"),
};

function movement(
  { month, totals }: Report,
  show: Movement,
  label = MOVEMENTS[show],
): Column<{ currency: string }> {
  return {
    label,
    figure: true,
    cell({ currency }) {
      const amount = totals[show].find((total) => total.currency === currency)?.amount ?? 0;
      return <FigureLink month={month} figure={{ show, currency }} amount={amount} />;
    },
  };
}

export function Refunds({ report }: { report: Report }) {
  const title = "Refunds by currency";
  if (report.totals.new.length === 0) return null;
  const columns = [CURRENCY, COUNT, ...PARTS, { ...movement(report, "new", "Total"), strong: true }];
  if (report.totals.store_credit.length > 0)
    columns.push(movement(report, "store_credit", "Of it, store credit"));
  return (
    <Section title={title} aside="What providers accepted this month. Goods are after discount.">
      <FigureTable label={title} columns={columns} rows={report.totals.new} keyOf={(row) => row.currency} />
    </Section>
  );
}

export function PendingBalance({ report }: { report: Report }) {
  const title = "Pending balance";
  const { opening, new: added } = report.totals;
  const currencies = [...new Set([...opening, ...added].map(({ currency }) => currency))].sort();
  if (currencies.length === 0) return null;
  const columns = [
    CURRENCY,
    movement(report, "opening", "Opening"),
    movement(report, "new", "+ New"),
    movement(report, "settled", "− Settled"),
    movement(report, "reversed", "− Reversed"),
    { ...movement(report, "closing", "= Closing"), strong: true },
  ];
  const rows = currencies.map((currency) => ({ currency }));
  return (
    <Section title={title} aside="Accepted by the provider, and not yet settled or reversed.">
      <FigureTable label={title} columns={columns} rows={rows} keyOf={(row) => row.currency} />
    </Section>
  );
}

type Change = Total & { show: Movement };

function Changes({
  report,
  title,
  note,
  shows,
}: {
  report: Report;
  title: string;
  note: string;
  shows: Movement[];
}) {
  const rows = shows.flatMap((show) => report.totals[show].map((total) => ({ ...total, show })));
  if (rows.length === 0) return null;
  const columns: Column<Change>[] = [
    { label: "What happened", cell: ({ show }) => MOVEMENTS[show] },
    COUNT,
    ...PARTS,
    {
      label: "Total",
      figure: true,
      strong: true,
      cell: ({ show, currency, amount }) => (
        <FigureLink month={report.month} figure={{ show, currency }} amount={amount} />
      ),
    },
  ];
  return (
    <Section title={title} aside={note}>
      <FigureTable label={title} columns={columns} rows={rows} keyOf={(row) => row.show + row.currency} />
    </Section>
  );
}

export function Reversals({ report }: { report: Report }) {
  const note = "All that came back this month. What had settled was no longer in the pending balance.";
  return <Changes report={report} title="Reversals" note={note} shows={["reversed", "returned"]} />;
}

export function Adjustments({ report }: { report: Report }) {
  const note = "The part of the figures above that corrects earlier months, which stay as they were.";
  return (
    <Changes report={report} title="Adjustments" note={note} shows={["late_reversals", "late_outcomes"]} />
  );
}
