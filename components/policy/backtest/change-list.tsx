import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { Change } from "@/lib/after-sales/backtest/changes";
import type { ChangedRequest } from "@/lib/after-sales/backtest/findings";
import { describeRule } from "@/lib/after-sales/policy/describe-rule";
import type { PolicyDocument } from "@/lib/after-sales/policy/document";
import type { BacktestView } from "@/lib/services/backtest/read";
import { Amount } from "../../ui/amount";
import { BarChart, type Series } from "../../ui/bar-chart";
import { Button } from "../../ui/button";
import { useView } from "../../ui/use-view";
import { changesQuery } from "./queries";
import { RequestList, RequestRow } from "./request-list";
import { CHANGES, LIST_TITLES, nameBar, ROUTES } from "./words";

const ANCHOR = "changed-requests";

type Props = { backtest: BacktestView; change: Change };

/** One of a backtest's figures over time, and the requests behind it. */
export function ChangeList({ backtest, change }: Props) {
  const { params, replace } = useView();
  const bar = backtest.bars.find((each) => each === params.bar);
  const query = useQuery({
    ...changesQuery(backtest.id, { change, bar, after: params.from }),
    placeholderData: keepPreviousData,
  });
  const title = LIST_TITLES[change] ?? CHANGES[change].label;
  return (
    <div id={ANCHOR} className="scroll-mt-20 space-y-3">
      <div className="flex min-h-8 items-center justify-between gap-3">
        <h3 className="font-medium">{title}</h3>
        {bar && (
          <Button size="small" onClick={() => replace({ bar: undefined, from: undefined })}>
            Only {nameBar(bar)}
            <X aria-label="Show all" />
          </Button>
        )}
      </div>
      <Chart backtest={backtest} change={change} title={title} />
      <RequestList label="Changed requests" query={query} cursor="from">
        {(row) => <Row key={row.place} row={row} draft={backtest.draft} />}
      </RequestList>
    </div>
  );
}

function Chart({ backtest: { bars, totals }, change, title }: Props & { title: string }) {
  const { addressWith } = useView();
  const countOf = (of: Change, bar: string) => totals.changes[of]?.bars[bar] ?? 0;
  const marksRejected = change === "more_automatic" && totals.changes.rejected !== undefined;
  const series: Series[] = [
    { key: "rest", label: marksRejected ? "Not rejected" : "Requests", colour: CHANGES[change].colour },
    { key: "rejected", label: "A person had rejected", colour: CHANGES.rejected.colour },
  ];
  return (
    <BarChart
      label={title}
      series={series}
      legend={marksRejected}
      bars={bars.map((bar) => {
        const rejected = marksRejected ? countOf("rejected", bar) : 0;
        return {
          label: nameBar(bar),
          href: `${addressWith({ changes: change, bar, from: undefined })}#${ANCHOR}`,
          values: { rest: countOf(change, bar) - rejected, rejected },
        };
      })}
    />
  );
}

function Row({ row, draft }: { row: ChangedRequest; draft: PolicyDocument }) {
  const { before, after, currency } = row;
  const isRepriced =
    before.amount !== after.amount && before.route !== "declined" && after.route !== "declined";
  const amount = (
    <>
      {isRepriced && (
        <del className="mr-2 text-muted text-xs @max-md:mr-0 @max-md:block">
          <Amount money={{ amountMinor: before.amount, currency }} />
        </del>
      )}
      <Amount money={{ amountMinor: after.route === "declined" ? before.amount : after.amount, currency }} />
    </>
  );
  return (
    <RequestRow {...row} at={new Date(row.atMs).toISOString()} amount={amount}>
      <span className="text-ink">
        {before.route !== after.route && `${ROUTES[before.route]} → `}
        {ROUTES[after.route]}.
      </span>{" "}
      {describeRule(row.rule, draft, currency)}
    </RequestRow>
  );
}
