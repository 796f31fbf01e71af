import { useQuery } from "@tanstack/react-query";
import { Eye, RefreshCw } from "lucide-react";
import type { z } from "zod";
import { Change } from "@/lib/after-sales/backtest/changes";
import { Choices } from "@/lib/after-sales/backtest/choices";
import { PolicyDocument } from "@/lib/after-sales/policy/document";
import type { BacktestView } from "@/lib/services/backtest/read";
import { Refused } from "../../live/read";
import { counted } from "../../ui/counted";
import { Problem } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { LoadingState } from "../../ui/states";
import { Ago } from "../../ui/time";
import { useView } from "../../ui/use-view";
import { ChangeList } from "./change-list";
import { Figures } from "./figures";
import { backtestQuery } from "./queries";
import { RoutesTable } from "./routes-table";

type Props = { id: string; draft: PolicyDocument | null; choices: Choices };

export function Results({ id, draft, choices }: Props) {
  const { params } = useView();
  const { data: backtest, error } = useQuery(backtestQuery(id));
  if (error && (!backtest || error instanceof Refused)) return <Problem>{error.message}</Problem>;
  if (!backtest) return <LoadingState />;

  const { requests, imported, changes } = backtest.totals;
  const found = Change.options.filter((change) => changes[change]);
  const shown = found.find((change) => change === params.changes) ?? found[0];
  const outdated = whyOutdated(backtest, draft, choices);
  if (requests === 0 && !outdated) {
    return (
      <p role="status" className="text-muted">
        There were no requests in the last {backtest.choices.days} days, so there is nothing to replay yet.
      </p>
    );
  }

  const baseline =
    backtest.choices.against === "published" ? `version ${backtest.publishedVersion}` : "what happened";
  return (
    <div className="space-y-5">
      {outdated && <Notice tone="waiting" icon={RefreshCw} title={`${outdated} Run it again.`} />}
      {backtest.draft.shadow && (
        <Notice tone="neutral" icon={Eye} title="These figures are for when shadow mode is off">
          <p className="text-muted">While it is on, people decide every request.</p>
        </Notice>
      )}
      <p className="text-muted">
        <span role="status">
          <strong className="font-medium text-ink">{counted(requests, "request")}</strong> of the last{" "}
          {backtest.choices.days} days{imported > 0 && `, ${imported.toLocaleString("en")} of them imported`},
          compared with {baseline}.{!shown && " None would be treated differently."}
        </span>{" "}
        Replayed <Ago at={backtest.startedAt} />.
      </p>
      <Figures changes={changes} shown={shown} />
      {shown && <ChangeList backtest={backtest} change={shown} />}
      <RoutesTable backtest={backtest} />
      <p className="text-muted text-xs">
        Only requests that were made can be replayed. What the chat turned down before a customer could
        confirm it is not among them, so looser rules may bring more.
      </p>
    </div>
  );
}

function whyOutdated(backtest: BacktestView, draft: PolicyDocument | null, choices: Choices): string | null {
  if (!isSame(PolicyDocument, backtest.draft, draft)) return "The rules have changed since this backtest.";
  if (!isSame(Choices, backtest.choices, choices)) return "This backtest was run with other choices.";
  return null;
}

/** Parsing puts the fields in the schema's order. */
function isSame(schema: z.ZodType, tested: unknown, current: unknown): boolean {
  return JSON.stringify(tested) === JSON.stringify(schema.safeParse(current).data);
}
