import { randomUUID } from "node:crypto";
import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { Ending } from "@/lib/core/run-status";
import { audit } from "@/lib/platform/audit";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { invalidFields, parseInput, ServiceError } from "../service-error";
import { Version } from "./version";

const Migration = z.strictObject({
  /** By which the caller can later ask what came of it. */
  id: z.guid().default(() => randomUUID()),
  workflow: Name,
  from: Version,
  to: Version,
  /** Old step to new. One that is left out keeps its id. */
  steps: z.record(Name, Name),
  /** Without it, every unfinished run of the version. */
  runIds: z.array(z.guid()).min(1).max(1000).optional(),
});
export type Migration = z.input<typeof Migration>;

const PAGE = 1000;

/**
 * Asks runs to move to another version. Each one's holder judges it, and records in the run's events that
 * it moved or why it did not: a run with a write under way stays where it is.
 */
export async function migrateRuns(app: App, actor: Actor, input: unknown): Promise<{ asked: number }> {
  authorize(actor, "workflows.edit");
  const { id, workflow, from, to, steps, runIds } = parseInput(Migration, input);
  const { workspaceId } = actor;
  await checkMapping(app, workspaceId, { workflow, from, to, steps });

  const db = app.workspace(workspaceId);
  const sender = actorRef(actor);
  const event = {
    type: "workflow.migration",
    data: { id, workflow, from, to, steps, runIds: runIds ?? null, by: sender },
  };
  await db.$transaction((tx) => audit(tx, workspaceId, event));

  const unfinished = { workflow, workflowVersion: from, status: { notIn: Ending.options } };
  const body = { kind: "migrate" as const, from, to, steps };
  let asked = 0;
  for (let after: string | undefined; ;) {
    const where = { ...unfinished, id: { in: runIds, gt: after } };
    const runs = await db.run.findMany({ where, select: { id: true }, orderBy: { id: "asc" }, take: PAGE });
    await Promise.all(
      runs.map((run) => app.signal({ workspaceId, runId: run.id, interruptId: id, sender, body })),
    );
    asked += runs.length;
    if (runs.length < PAGE) return { asked };
    after = runs.at(-1)?.id;
  }
}

async function checkMapping(
  app: App,
  workspaceId: string,
  { workflow, from, to, steps }: Migration,
): Promise<void> {
  const where = { kind: "workflow", name: workflow, version: { in: [from, to] } };
  if ((await app.workspace(workspaceId).document.count({ where })) !== 2) {
    throw new ServiceError("not_found", "Name two different versions of the workflow.");
  }
  const source = await app.workflows.at(workspaceId, workflow, from);
  const target = await app.workflows.at(workspaceId, workflow, to);
  const problems = Object.entries(steps).flatMap(([old, current]) => {
    const field = `steps.${old}`;
    if (!source.steps.has(old)) return [{ field, message: `Version ${from} has no step ${old}` }];
    return target.steps.has(current) ? [] : [{ field, message: `Version ${to} has no step ${current}` }];
  });
  if (problems.length > 0) throw invalidFields(problems);
}
