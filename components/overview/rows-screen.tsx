"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { ACTION_TITLES, isAction } from "@/lib/after-sales/actions/names";
import { labelOfReason } from "@/lib/after-sales/books/reasons";
import { formatMoney, sum } from "@/lib/core/money";
import type { OverviewRows } from "@/lib/services/overview/rows";
import { withParams } from "../ui/address";
import { Blank } from "../ui/amount";
import { Breadcrumb } from "../ui/breadcrumb";
import { clockOf, formatDate } from "../ui/calendar";
import { counted } from "../ui/counted";
import { type Column, FigureTable } from "../ui/figure-table";
import { TextLink } from "../ui/link";
import { Pager } from "../ui/pager";
import { EmptyState, Unloaded } from "../ui/states";
import { useSteadyRows } from "../ui/use-steady-rows";
import { useView } from "../ui/use-view";
import { overviewRowsQuery } from "./queries";
import { formatMicros, formatWait, labelOfKind, RANGES } from "./words";

type Row = OverviewRows["rows"][number];
type List = { title: string; noun: string; columns: Column<Row>[] };

const ORDER: Column<Row> = { label: "Order", cell: (row) => row.subject ?? <Blank /> };
const kind = (label: string): Column<Row> => ({ label, cell: (row) => labelOfKind(row.kind) });
const wait = (label: string): Column<Row> => ({
  label,
  figure: true,
  cell: (row) => formatWait(row.waitedMs),
});

const PAYOUT: Column<Row>[] = [
  ORDER,
  { label: "Reason", cell: (row) => labelOfReason(row.kind) },
  { label: "Approved by", cell: (row) => (row.automatic ? "Policy" : "People") },
];
const AMOUNT: Column<Row> = {
  label: "Amount",
  figure: true,
  strong: true,
  cell: ({ amount, currency }) => currency && formatMoney(amount ?? 0, currency),
};
const REQUEST: Column<Row> = {
  label: "Request",
  cell: ({ action }) => action && isAction(action) && ACTION_TITLES[action],
};
const CALL: Column<Row>[] = [
  { label: "Model", cell: (row) => row.subject },
  { label: "For", cell: (row) => labelOfKind(row.action ?? "") },
  {
    label: "Cost",
    figure: true,
    cell: ({ amount }) => (amount === null ? "No price set" : formatMicros(amount)),
  },
];

const LISTS: Record<OverviewRows["filters"]["show"], List> = {
  paid: { title: "Money out", noun: "payout", columns: [...PAYOUT, wait("Time to refund"), AMOUNT] },
  came_back: { title: "Money that came back", noun: "payout", columns: [...PAYOUT, AMOUNT] },
  ended: { title: "Requests", noun: "request", columns: [ORDER, REQUEST, kind("Ended"), wait("Took")] },
  decided: {
    title: "Decisions",
    noun: "decision",
    columns: [ORDER, kind("Decision"), wait("Time to decision")],
  },
  model_calls: { title: "Model calls", noun: "call", columns: CALL },
  ratings: { title: "Ratings", noun: "rating", columns: [kind("Rating")] },
};

/** What all the pages come to, which is the figure that led here. */
function totalsOf({ filters, totals }: OverviewRows): string[] {
  const count = counted(sum(totals.map((total) => total.count)), LISTS[filters.show].noun);
  if (filters.show === "model_calls") return [count, ...totals.map(({ amount }) => formatMicros(amount))];
  return [count, ...totals.flatMap(({ key, amount }) => (key ? formatMoney(amount, key) : []))];
}

function describe({ filters: { day, range, kind }, timeZone }: OverviewRows): string {
  const days = day ? formatDate(day) : range === "1" ? RANGES[range] : `The last ${RANGES[range]}`;
  return [kind && labelOfKind(kind), days, timeZone].filter(Boolean).join(" · ");
}

export function RowsScreen() {
  const { params } = useView();
  const query = useQuery(overviewRowsQuery(params));
  const page = query.data;
  if (!page) return <Unloaded query={query} />;
  const { title } = LISTS[page.filters.show];
  const back = withParams("/overview", { range: params.range, currency: params.currency });

  return (
    <>
      <Breadcrumb trail={[{ label: "Overview", href: back }]} here={title} />
      <div className="max-w-5xl">
        <div className="px-4 pt-5 md:px-5">
          <h1 className="font-semibold text-[15px] tabular-nums">{totalsOf(page).join(" · ")}</h1>
          <p className="mt-0.5 mb-4 text-muted">{describe(page)}</p>
          <Rows key={params.after} page={page} />
        </div>
        <Pager next={page.next} />
      </div>
    </>
  );
}

function Rows({ page }: { page: OverviewRows }) {
  const { rows, pointerProps } = useSteadyRows(page.rows);
  const { title, columns } = LISTS[page.filters.show];
  const clock = clockOf(page.timeZone);
  const when: Column<Row> = {
    label: "When",
    cell: ({ href, atMs }) => (href ? <TextLink href={href}>{clock(atMs)}</TextLink> : clock(atMs)),
  };
  if (rows.length === 0) {
    return (
      <EmptyState icon={ChartColumn} title="Nothing in this time">
        Go back to the Overview, and choose another day or a longer range.
      </EmptyState>
    );
  }
  return (
    <div {...pointerProps}>
      <FigureTable label={title} columns={[when, ...columns]} rows={rows} keyOf={(row) => row.id} />
    </div>
  );
}
