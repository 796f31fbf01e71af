import { z } from "zod";
import { audit } from "@/lib/platform/audit";
import { topics } from "@/lib/runtime/topics";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { parseInput, ServiceError } from "../service-error";

const Closing = z.strictObject({ taskId: z.guid(), note: z.string().trim().min(1).max(500) });
export type Closing = z.input<typeof Closing>;

/** Closing one's own again, as a double click does, is harmless. Anyone else is told who was first. */
export async function closeTask(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "tasks.close");
  const { taskId: id, note } = parseInput(Closing, input);
  const { workspaceId } = actor;
  const by = actorRef(actor);

  const task = await app.workspace(workspaceId).$transaction(async (tx) => {
    const closing = { closedAt: new Date(), closedBy: by, note: JSON.stringify(note) };
    const { count } = await tx.task.updateMany({ where: { id, closedAt: null }, data: closing });
    const task = await tx.task.findFirst({ where: { id } });
    if (!task) throw new ServiceError("not_found", "There is no such task.");
    // The note can name a customer, and an event can never be erased.
    const data = { id, kind: task.kind, subject: task.subject, runId: task.runId, by };
    if (count > 0) await audit(tx, workspaceId, { type: "task.closed", data });
    return task;
  });

  if (task.closedBy && task.closedBy !== by) {
    const nameOf = await nameActors(app, workspaceId, [task.closedBy]);
    throw new ServiceError("conflict", `${nameOf(task.closedBy)} has already closed this task.`);
  }
  app.notifier.soon([topics.runs(workspaceId)]);
}
