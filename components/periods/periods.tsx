import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import { useEffect } from "react";
import type { PeriodView } from "@/lib/services/books/periods";
import { withParams } from "../ui/address";
import { Button } from "../ui/button";
import { clockOf, formatMonth } from "../ui/calendar";
import { Select } from "../ui/field";
import { Progress } from "../ui/link";
import { Unloaded } from "../ui/states";
import { useHydrated } from "../ui/use-hydrated";
import { useView } from "../ui/use-view";
import { Breakdowns } from "./breakdowns";
import { CloseDialog } from "./close-dialog";
import { Adjustments, PendingBalance, Refunds, Reversals } from "./figures";
import { ByOrder, Payouts } from "./payouts";
import { periodAddress, periodQuery } from "./queries";
import { Doubts, Standing } from "./standing";
import { STATES } from "./words";

export function Periods() {
  return useView().params.show ? <Payouts /> : <Period />;
}

function Period() {
  const { params } = useView();
  const query = useQuery({ ...periodQuery(params), placeholderData: keepPreviousData });
  const period = query.data;

  // With no month named, the oldest open one is shown, and closing it would swap the page for the next.
  const unnamed = params.month || query.isPlaceholderData ? undefined : period?.report.month;
  useEffect(() => {
    if (unnamed) window.history.replaceState(null, "", periodAddress(unnamed));
  }, [unnamed]);

  if (!period) return <Unloaded query={query} />;
  const { report } = period;
  return (
    <article aria-label="Period" className="max-w-7xl space-y-7 px-4 py-5 md:px-5 print:space-y-5 print:px-0">
      {query.isPlaceholderData && <Progress />}
      <div className="space-y-3">
        <Heading period={period} chosen={params.month ?? report.month} />
        <Standing period={period} />
        <Doubts period={period} />
      </div>
      {Object.values(report.totals).every((totals) => totals.length === 0) && (
        <p className="rounded-lg border px-4 py-12 text-center text-muted">
          No money has moved in this month, and none is pending. A refund appears here once its provider
          accepts it.
        </p>
      )}
      <Refunds report={report} />
      <PendingBalance report={report} />
      <Reversals report={report} />
      <Adjustments report={report} />
      <Breakdowns period={period} />
      {report.totals.new.length > 0 && <ByOrder month={report.month} />}
    </article>
  );
}

function Heading({ period, chosen }: { period: PeriodView; chosen: string }) {
  const { month, fromMs, untilMs, timeZone } = period.report;
  const clock = clockOf(timeZone);
  const hydrated = useHydrated();
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <div>
        <h2 className="font-semibold text-lg tracking-tight">
          <span className="hidden print:inline">{period.shop} · </span>
          {formatMonth(month)}
        </h2>
        <p className="text-muted text-xs tabular-nums">
          From {clock(fromMs)} until {clock(untilMs)} · {timeZone}
        </p>
      </div>
      <div className="flex flex-wrap gap-2 print:hidden">
        <Select
          aria-label="Month"
          value={chosen}
          disabled={!hydrated}
          onChange={({ target }) => window.history.pushState(null, "", periodAddress(target.value))}
          className="h-8 w-auto max-sm:w-full md:h-8"
        >
          {period.months.toReversed().map((one) => (
            <option key={one.month} value={one.month}>
              {formatMonth(one.month)} · {STATES[one.state]}
            </option>
          ))}
        </Select>
        <Button asChild size="small">
          <a href={withParams("/api/console/periods/export", { month })} download>
            <Download />
            Export
          </a>
        </Button>
        <Button size="small" onClick={() => window.print()}>
          <Printer />
          Print
        </Button>
        {period.state === "ready" && period.capacity && <CloseDialog key={month} period={period} />}
      </div>
    </div>
  );
}
