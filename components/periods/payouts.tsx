import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { labelOfReason } from "@/lib/after-sales/books/reasons";
import { formatMoney, sum } from "@/lib/core/money";
import type { PayoutPage, PayoutRow } from "@/lib/services/books/payouts";
import { Blank } from "../ui/amount";
import { Button } from "../ui/button";
import { formatDate, formatDay, formatMonth } from "../ui/calendar";
import { counted } from "../ui/counted";
import { type Column, FigureTable } from "../ui/figure-table";
import { TextLink, ViewLink } from "../ui/link";
import { Pager } from "../ui/pager";
import { Section } from "../ui/section";
import { Unloaded } from "../ui/states";
import { useView } from "../ui/use-view";
import { PARTS } from "./figures";
import { payoutsQuery, periodAddress } from "./queries";
import { MOVEMENTS } from "./words";

function settlementOf({ settledOn, reversedOn }: PayoutRow) {
  if (reversedOn) return <span className="text-bad">Reversed {formatDay(reversedOn)}</span>;
  return settledOn ? formatDay(settledOn) : <span className="text-waiting">Pending</span>;
}

const COLUMNS: Column<PayoutRow>[] = [
  {
    label: "Order",
    cell: (row) => (
      <>
        <TextLink href={`/runs/${row.runId}`} className="print:text-ink print:no-underline">
          {row.order ?? "No order"}
        </TextLink>
        <p className="font-normal text-muted text-xs print:text-[9px]">
          {labelOfReason(row.reason)}
          {row.storeCredit && " · store credit"}
        </p>
      </>
    ),
  },
  { label: "Approved by", cell: (row) => <p className="min-w-20 whitespace-normal">{row.approvedBy}</p> },
  { label: "Accepted", cell: ({ acceptedOn }) => (acceptedOn ? formatDay(acceptedOn) : <Blank />) },
  { label: "Settled", cell: settlementOf },
  ...PARTS,
  { label: "Amount", figure: true, strong: true, cell: (row) => formatMoney(row.amount, row.currency) },
];

const countOf = ({ totals }: PayoutPage) => sum(totals.map(({ count }) => count));

/** The start of a month's refunds, at the foot of its report. */
export function ByOrder({ month }: { month: string }) {
  const query = useQuery(payoutsQuery({ month, show: "new" }));
  const page = query.data;
  if (!page) return <Unloaded query={query} />;
  const title = "Refunds by order";
  const more = page.next && (
    <>
      The first {page.rows.length} of{" "}
      <ViewLink href={periodAddress(month, { show: "new" })} className="text-accent underline">
        {counted(countOf(page), "payout")}
      </ViewLink>
      . The export has them all.
    </>
  );
  return (
    <Section title={title} aside={more}>
      <FigureTable label={title} columns={COLUMNS} rows={page.rows} keyOf={(row) => row.id} />
    </Section>
  );
}

/** The rows behind one figure. */
export function Payouts() {
  const { params } = useView();
  const query = useQuery(payoutsQuery(params));
  const page = query.data;
  if (!page) return <Unloaded query={query} />;
  const approvers = params.approvers && page.rows[0] && `approved by ${page.rows[0].approvedBy}`;
  const time = params.day ? formatDate(params.day) : formatMonth(page.month);
  const amounts = page.totals.map(({ amount, currency }) => formatMoney(amount, currency));

  return (
    <div className="max-w-7xl">
      <div className="px-4 pt-4 md:px-5">
        <Button asChild variant="quiet" size="small" className="-ml-2.5 print:hidden">
          <ViewLink href={periodAddress(page.month)}>
            <ArrowLeft />
            {formatMonth(page.month)}
          </ViewLink>
        </Button>
        <h2 className="mt-2 font-semibold text-[15px] tabular-nums">
          {[counted(countOf(page), "payout"), ...amounts].join(" · ")}
        </h2>
        <p className="mt-0.5 mb-4 text-muted">
          {[MOVEMENTS[page.show], approvers, time].filter(Boolean).join(" · ")}
        </p>
        <FigureTable
          label={MOVEMENTS[page.show]}
          columns={COLUMNS}
          rows={page.rows}
          keyOf={(row) => row.id}
        />
      </div>
      <Pager next={page.next} />
    </div>
  );
}
