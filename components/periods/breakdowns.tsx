import type { PeriodView } from "@/lib/services/books/periods";
import type { Tally } from "@/lib/services/books/totals";
import { formatDate } from "../ui/calendar";
import { type Column, FigureTable } from "../ui/figure-table";
import { Section } from "../ui/section";
import { FigureLink } from "./figures";
import type { Figure } from "./queries";

type Line = Tally & { name: string; figure: Figure };
type Props = { month: string; title: string; heading: string; lines: Line[] };

function Breakdown({ month, title, heading, lines }: Props) {
  if (lines.length === 0) return null;
  const columns: Column<Line>[] = [
    { label: heading, cell: ({ name }) => name },
    { label: "Payouts", figure: true, cell: ({ count }) => count.toLocaleString("en") },
    {
      label: "Total",
      figure: true,
      cell: ({ figure, currency, amount }) => (
        <FigureLink month={month} figure={{ ...figure, currency }} amount={amount} />
      ),
    },
  ];
  const keyOf = ({ figure, currency }: Line) => JSON.stringify([figure, currency]);
  return (
    <Section title={title}>
      <FigureTable label={title} columns={columns} rows={lines} keyOf={keyOf} />
    </Section>
  );
}

export function Breakdowns({ period: { report, approverNames } }: { period: PeriodView }) {
  const byApprover = report.byApprover.map(
    ({ approvers, ...tally }): Line => ({
      ...tally,
      name: approverNames[approvers] ?? approvers,
      figure: { show: "new", approvers },
    }),
  );
  const byDay = report.bySettlementDay.map(
    ({ day, ...tally }): Line => ({ ...tally, name: formatDate(day), figure: { show: "settled", day } }),
  );
  return (
    <div className="grid items-start gap-7 *:min-w-0 empty:hidden lg:grid-cols-2 print:grid-cols-2">
      <Breakdown month={report.month} title="By approver" heading="Approved by" lines={byApprover} />
      <Breakdown month={report.month} title="By settlement date" heading="Settled on" lines={byDay} />
    </div>
  );
}
