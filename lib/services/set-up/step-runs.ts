import { z } from "zod";
import { isEnding } from "@/lib/core/run-status";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { topics } from "@/lib/runtime/topics";
import { actorRef, type Staff } from "../actor";
import type { App } from "../app";
import { explainFailure } from "../runs/explain-failure";
import { RUN_ROW, toRunRow } from "../runs/row";
import { StoredFailure, StoredProgress } from "../runs/stored";
import { ServiceError } from "../service-error";

type StepWorkflow = "refund" | "test_message";

/** The run that the step showed when the person asked for another. */
export const Previous = z.guid().nullable();

type StepRequest = {
  workflow: StepWorkflow;
  previous: string | null;
  input: unknown;
  customerId: string | null;
};

/** The request is named for the run that it follows, so a double click or a second tab starts no second run. */
export async function startStepRun(app: App, staff: Staff, { workflow, previous, ...request }: StepRequest) {
  const { workspaceId } = staff;
  const start = await app.startRun({
    ...request,
    workspaceId,
    requestId: `set-up:${workflow}:${previous ?? "first"}`,
    workflow: await app.workflows.require(workspaceId, workflow),
    startedBy: actorRef(staff),
  });
  if (start.kind === "conflict")
    throw new ServiceError("conflict", "Another has been started meanwhile, so this one was not.");
  await app
    .workspace(workspaceId)
    .setUpRun.createMany({ data: [{ workspaceId, workflow, runId: start.id }], skipDuplicates: true });
  app.notifier.soon([topics.runs(workspaceId)]);
  return { runId: start.id };
}

/** A run as a step shows it. */
export async function readRun(db: WorkspaceDatabase, where: Prisma.RunWhereInput) {
  const approvals = { where: { status: "PENDING" as const }, select: { id: true } };
  const run = await db.run.findFirst({
    where,
    orderBy: { id: "asc" },
    select: { ...RUN_ROW, progress: true, approvals },
  });
  if (!run) return null;
  const trouble = StoredFailure.parse(run.failure ?? run.setback);
  return {
    ...toRunRow(run),
    ended: isEnding(run.status),
    trouble: trouble && explainFailure(trouble),
    approvalId: run.approvals[0]?.id ?? null,
    pins: StoredProgress.parse(run.progress).pins,
  };
}
export type StepRun = NonNullable<Awaited<ReturnType<typeof readRun>>>;

export async function latestStepRun(db: WorkspaceDatabase, workflow: StepWorkflow): Promise<StepRun | null> {
  const latest = await db.setUpRun.findFirst({ where: { workflow }, orderBy: { runId: "desc" } });
  return latest && readRun(db, { id: latest.runId });
}
