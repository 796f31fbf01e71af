import { RefreshCw } from "lucide-react";
import { pullRefunds } from "@/app/(console)/reconciliation/statement-actions";
import type { StatementSummary } from "@/lib/services/statements/summary";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { Problem } from "../ui/field";
import { Ago } from "../ui/time";
import { useHydrated } from "../ui/use-hydrated";

export function PullState({ pull }: Pick<StatementSummary, "pull">) {
  const { send, busy, problem } = useAction(pullRefunds);
  const hydrated = useHydrated();
  if (!pull)
    return <p className="flex-1 text-muted text-xs md:text-right">No connector lists refunds to pull.</p>;
  const isPulling = busy || pull.isUnderway;

  return (
    <>
      <p role="status" className="flex-1 text-muted text-xs md:text-right">
        {isPulling && "Pulling…"}
        {!isPulling && !pull.pulledAt && "Not pulled yet"}
        {!isPulling && pull.pulledAt && (
          <>
            Pulled <Ago at={pull.pulledAt} />
          </>
        )}
      </p>
      <Button
        size="small"
        className="-mr-2"
        disabled={!hydrated}
        aria-disabled={isPulling || undefined}
        onClick={() => isPulling || send(undefined)}
      >
        <RefreshCw className={isPulling ? "motion-safe:animate-spin" : undefined} />
        Pull now
      </Button>
      <Problem className="wrap-anywhere order-last w-full">
        {problem ??
          (pull.failure &&
            !isPulling &&
            `The last pull failed, and the next is within the hour. ${pull.failure}`)}
      </Problem>
    </>
  );
}
