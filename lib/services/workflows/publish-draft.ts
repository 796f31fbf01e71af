import { z } from "zod";
import { hashValue } from "@/lib/core/hash";
import { Name } from "@/lib/core/identifier";
import { audit, lockStream } from "@/lib/platform/audit";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { invalidFields, parseInput, ServiceError } from "../service-error";
import { readDraft } from "./draft";
import { Version } from "./version";

const Draft = z.strictObject({
  workflow: Name,
  text: z.string(),
  /** The latest version that its author knows of. */
  replaces: Version,
});
export type Draft = z.input<typeof Draft>;

/** Publishes an editor's text, unless that would bury a version that its author has not seen. */
export async function publishDraft(app: App, actor: Actor, input: unknown) {
  authorize(actor, "workflows.edit");
  const { workflow: name, text, replaces } = parseInput(Draft, input);
  const { body, problems } = readDraft(app, text);
  if (!body || problems.length > 0) {
    throw invalidFields(problems.map(({ line, message }) => ({ field: `Line ${line}`, message })));
  }
  const { workspaceId } = actor;
  const by = actorRef(actor);
  const bodyHash = hashValue(body);

  return app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const where = { kind: "workflow", name };
    const latest = await tx.document.findFirst({ where, orderBy: { version: "desc" } });
    if (!latest) throw new ServiceError("not_found", "There is no such workflow.");
    if (hashValue(latest.body) === bodyHash) return { version: latest.version, changed: false };
    if (latest.version !== replaces) {
      const message = `Version ${latest.version} was published while you were editing, so yours was not.`;
      throw new ServiceError("conflict", message);
    }
    const version = latest.version + 1;
    await tx.document.create({ data: { ...where, workspaceId, version, body, publishedBy: by } });
    await audit(tx, workspaceId, { type: "workflow.published", data: { name, version, bodyHash, by } });
    return { version, changed: true };
  });
}
