import { CalendarClock, LockKeyhole, ShieldAlert, TriangleAlert } from "lucide-react";
import { formatMoney, sum } from "@/lib/core/money";
import type { PeriodView } from "@/lib/services/books/periods";
import { clockOf, formatMonth } from "../ui/calendar";
import { Code } from "../ui/copy";
import { counted } from "../ui/counted";
import { TextLink } from "../ui/link";
import { Notice } from "../ui/notice";

/** Whether a month is closed, and if not, what it waits for. */
export function Standing({ period }: { period: PeriodView }) {
  const { state, signOff, report, months, capacity } = period;
  if (signOff) {
    return (
      <Notice
        tone={signOff.isIntact ? "good" : "bad"}
        icon={signOff.isIntact ? LockKeyhole : ShieldAlert}
        title={`Closed by ${signOff.by} on ${clockOf(report.timeZone)(signOff.atMs)}`}
      >
        {!signOff.isIntact && (
          <p>These figures are not the ones that were signed. The record has been altered.</p>
        )}
        {signOff.standIn && <p>An admin signed, because nobody had the finance role.</p>}
        {signOff.note && <p className="whitespace-pre-wrap">“{signOff.note}”</p>}
        <p className="text-muted text-xs print:[&_button]:hidden">
          Hash of the signed figures <Code label="the hash" text={signOff.hash} />
        </p>
      </Notice>
    );
  }

  const first = months.find((one) => one.state !== "closed")?.month ?? report.month;
  const titles = {
    under_way: "This month is under way. Finance can close it from five minutes after its end.",
    behind_another: `Not closed. Months close in order, and ${formatMonth(first)} comes first.`,
    ready: capacity
      ? "Not closed. Check the figures, then sign."
      : "Not closed. It waits for finance to sign.",
  };
  return state !== "closed" && <Notice tone="neutral" icon={CalendarClock} title={titles[state]} />;
}

/** What the books cannot vouch for. */
export function Doubts({ period: { givesPause, report, signOff } }: { period: PeriodView }) {
  if (!givesPause) return null;
  const unknown = sum(report.unknownOutcomes.map(({ count }) => count));
  const amounts = report.unknownOutcomes.map(({ amount, currency }) => formatMoney(amount, currency));
  return (
    <Notice tone="doubt" icon={TriangleAlert} title={signOff ? "Open when it was signed" : "Still open"}>
      {unknown > 0 && (
        <p>
          <TextLink href="/reconciliation">{counted(unknown, "unknown outcome")}</TextLink> (
          {amounts.join(", ")}), not in these figures. Money that did move is booked in the month in which
          that becomes known.
        </p>
      )}
      {report.statementExceptions > 0 && (
        <p>
          <TextLink href="/reconciliation?tab=statements">
            {counted(report.statementExceptions, "statement exception")}
          </TextLink>{" "}
          that nobody has explained.
        </p>
      )}
    </Notice>
  );
}
