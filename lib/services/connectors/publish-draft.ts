import { z } from "zod";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { Draft, requireSound } from "./draft";
import { findConnector } from "./find";
import { publishConnector } from "./publish";

const Publication = Draft.extend({
  /** The latest version that its author knows of. */
  replaces: z.int(),
});
export type Publication = z.input<typeof Publication>;

/** Publishes a text, unless that would bury a version that its author has not seen. A rollback is an old text. */
export async function publishDraft(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.edit");
  const { connector, text, replaces } = parseInput(Publication, input);
  const { workspaceId } = actor;
  const { body } = requireSound(text);
  await findConnector(app, workspaceId, connector);

  let changed = false;
  const version = await publishConnector(app, workspaceId, connector, body, actorRef(actor), (latest) => {
    if (latest !== replaces)
      throw new ServiceError(
        "conflict",
        `Version ${latest} was published in the meantime, so yours was not.`,
      );
    changed = true;
  });
  return { version, changed };
}
