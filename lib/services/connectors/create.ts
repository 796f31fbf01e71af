import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { Draft, requireSound } from "./draft";
import { publishConnector } from "./publish";
import { secretNeeds } from "./secret-needs";
import { requireAddress, SecretValue } from "./secrets";
import { storeSecret } from "./store-secret";

const NewConnector = Draft.extend({
  connector: Name.refine((name) => name !== "new", {
    error: "Must not be new, which is the gallery's address",
  }),
  /** One that is empty is left to be entered later. */
  secrets: z.record(Name, SecretValue),
});
export type NewConnector = z.input<typeof NewConnector>;

/** Saves a first version, switched off, with each secret in the narrowest scope that serves. */
export async function createConnector(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.edit");
  const { connector, text, secrets } = parseInput(NewConnector, input);
  const { workspaceId } = actor;
  const by = actorRef(actor);
  const { body, config } = requireSound(text);
  const values = new Map(Object.entries(secrets));

  async function entered(isAddress: boolean) {
    const needs = await secretNeeds(app, workspaceId, connector, config);
    return needs.flatMap(({ name, hosts, access, ...need }) => {
      const value = values.get(name);
      return value && need.isAddress === isAddress ? { connector, name, value, hosts, access } : [];
    });
  }
  const addresses = await entered(true);
  for (const { name, value } of addresses) requireAddress(name, value);

  const taken = new ServiceError("conflict", `There is already a connector called ${connector}.`);
  let isNew = false;
  await publishConnector(app, workspaceId, connector, body, by, (latest) => {
    if (latest > 0) throw taken;
    isNew = true;
  });
  // The same document again adds no version, and must not replace the other's secrets.
  if (!isNew) throw taken;

  // An address first, because it says which host the others are for.
  for (const secret of addresses) await storeSecret(app, workspaceId, secret, by);
  for (const secret of await entered(false)) await storeSecret(app, workspaceId, secret, by);
  return { name: connector };
}
