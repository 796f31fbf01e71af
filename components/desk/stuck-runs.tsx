import { useQuery } from "@tanstack/react-query";
import { ArrowRight, CheckCheck } from "lucide-react";
import type { StuckRow } from "@/lib/services/desk/stuck-runs";
import { stuckRunsQuery } from "../live/queries";
import { runName } from "../runs/run-line";
import { runLook } from "../runs/run-look";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { EmptyState, Unloaded } from "../ui/states";
import { Status } from "../ui/status";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";
import { WorkList } from "./work-list";

export function StuckRuns() {
  const query = useQuery(stuckRunsQuery(useView().params));
  if (!query.data) return <Unloaded query={query} />;
  const empty = (
    <EmptyState icon={CheckCheck} title="No run is stuck">
      A run appears here when it is paused, or cannot go on without a person.
    </EmptyState>
  );
  return (
    <WorkList label="Stuck runs" page={query.data} empty={empty}>
      {(run, hasLeft) => <StuckRun run={run} hasLeft={hasLeft} />}
    </WorkList>
  );
}

function StuckRun({ run, hasLeft }: { run: StuckRow; hasLeft: boolean }) {
  return (
    <>
      <div className="min-w-0 flex-1 basis-80">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h2 className="font-semibold">
            {runName(run)}{" "}
            {run.money && (
              <>
                · <Amount money={run.money} />
              </>
            )}
          </h2>
          {hasLeft ? <Badge>No longer stuck</Badge> : <Status look={runLook(run)} />}
        </div>
        <p className="mt-0.5 text-muted text-xs/5">
          {run.customerName ?? run.customerId ?? "No customer"} · At “{run.step}” · Started{" "}
          <Ago at={run.createdAt} />
        </p>
        <p className="mt-2">{run.cause}</p>
        <p className="mt-0.5 text-muted">{run.wayOn}</p>
      </div>
      <Button asChild>
        <Link href={`/runs/${run.id}`}>
          Open the run
          <ArrowRight />
        </Link>
      </Button>
    </>
  );
}
