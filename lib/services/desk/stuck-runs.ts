import { z } from "zod";
import type { Failure } from "@/lib/core/failure";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { explainFailure } from "../runs/explain-failure";
import { RUN_ROW, toRunRow } from "../runs/row";
import { StoredFailure } from "../runs/stored";
import { parseInput } from "../service-error";
import { STUCK } from "./count";
import { pageOf, ROWS_PER_PAGE } from "./page";

const StuckFilter = z.object({ after: z.guid().optional() });

const PAUSED = {
  cause: "A person paused it, so nothing is being sent.",
  wayOn: "Its timeline says who. Resume it when it may go on.",
};

const AFTER_OUTAGE = "Once the service that it calls is working again, retry it.";
const CHECK_PROVIDER = "Money may have moved. Check the refund at the provider before you retry or cancel.";
const CHECK_WORKFLOW = "Have an admin check the workflow. Then retry it, or cancel it.";

const WAYS_ON: Record<string, string> = {
  retries_exhausted: AFTER_OUTAGE,
  budget_exhausted: AFTER_OUTAGE,
  deadline_exceeded: "If it is still wanted, retry it. If not, cancel it.",
  unverified: CHECK_PROVIDER,
  refund_differs: CHECK_PROVIDER,
  kills_workers: "Have an admin read the workers’ logs first: a retry may stop another worker.",
  invalid_output: CHECK_WORKFLOW,
  loop_limit: CHECK_WORKFLOW,
  no_edge: CHECK_WORKFLOW,
  too_many_steps: CHECK_WORKFLOW,
};

function explain(setback: Failure | null) {
  return {
    cause: setback ? explainFailure(setback) : "It stopped without recording why.",
    wayOn: WAYS_ON[setback?.code ?? ""] ?? "Put the cause right and retry it from a step, or cancel it.",
  };
}

/** Runs that will go no further without a person, the oldest first. */
export async function listStuckRuns(app: App, actor: Actor, input: unknown) {
  authorize(actor, "desk.read");
  const { after } = parseInput(StuckFilter, input);
  const { workspaceId } = actor;
  const runs = await app.workspace(workspaceId).run.findMany({
    where: { ...STUCK, id: after && { gt: after } },
    select: { ...RUN_ROW, step: true, workflowVersion: true },
    orderBy: { id: "asc" },
    take: ROWS_PER_PAGE + 1,
  });

  const rows = runs.map(async (run) => {
    const workflow = await app.workflows.at(workspaceId, run.workflow, run.workflowVersion);
    return {
      ...toRunRow(run),
      step: workflow.steps.get(run.step)?.title ?? run.step,
      ...(run.status === "PAUSED" ? PAUSED : explain(StoredFailure.parse(run.setback))),
    };
  });
  return pageOf(await Promise.all(rows));
}
export type StuckPage = Awaited<ReturnType<typeof listStuckRuns>>;
export type StuckRow = StuckPage["rows"][number];
