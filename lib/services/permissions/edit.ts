import { z } from "zod";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { publishPermissions } from "./publish";

const Edit = z.strictObject({
  rules: z.unknown(),
  /** The latest version that its author has seen. */
  replaces: z.int(),
});
export type Edit = z.input<typeof Edit>;

/** Publishes an admin's rules, unless that would bury a version that they have not seen. */
export async function editPermissions(app: App, actor: Actor, input: unknown) {
  authorize(actor, "permissions.edit");
  const { rules, replaces } = parseInput(Edit, input);
  const version = await publishPermissions(app, actor.workspaceId, { rules }, actorRef(actor), (latest) => {
    if (latest === replaces) return;
    throw new ServiceError(
      "conflict",
      `Version ${latest} was published while you were editing, so yours was not.`,
    );
  });
  return { version };
}
