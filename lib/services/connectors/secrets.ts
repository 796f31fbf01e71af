import { z } from "zod";
import { Host } from "@/lib/connectors/document/protocol";
import { vaultName } from "@/lib/connectors/identity/keyring";
import { Name } from "@/lib/core/identifier";
import type { Scope } from "@/lib/platform/vault";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { findConnector, Named, nameAuthors } from "./find";
import { secretNeeds, secretStandings } from "./secret-needs";
import { storeSecret } from "./store-secret";

/** What is copied from a provider's page often brings a space or a line break with it. */
export const SecretValue = z
  .string()
  .trim()
  .max(16_000, { error: "Must have at most 16,000 characters" })
  .refine((value) => !/[\p{Cc}\p{Cs}]/u.test(value), { error: "Must be one line of text" });

export function requireAddress(name: string, value: string): void {
  if (URL.parse(value)?.host) return;
  throw new ServiceError("invalid", `${name} must be a whole address, such as https://example.com/api.`);
}

const Written = z.object({ by: z.string() });

/** Those that the latest version names, then any others that the vault holds for the connector. */
export async function listSecrets(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.read");
  const { connector } = parseInput(Named, input);
  const { workspaceId } = actor;
  const db = app.workspace(workspaceId);
  const { config } = await findConnector(app, workspaceId, connector);
  const prefix = vaultName(connector, "");
  const [standings, rows] = await Promise.all([
    secretStandings(app, workspaceId, connector, config),
    db.secret.findMany({ select: { name: true }, orderBy: { name: "asc" } }),
  ]);
  const held = rows
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name }) => name.slice(prefix.length));

  async function describe(name: string) {
    const scope = (await app.vault.open(workspaceId, prefix + name))?.scope;
    // The record, because the row's own time also moves when the vault's key is rotated.
    const event = await db.event.findFirst({
      where: {
        streamId: workspaceId,
        type: "secret.written",
        data: { path: ["name"], equals: prefix + name },
      },
      orderBy: { sequence: "desc" },
    });
    const by = event ? Written.parse(event.data).by : "";
    const nameOf = await nameAuthors(app, workspaceId, [by]);
    return {
      name,
      standing: standings.find((standing) => standing.name === name) ?? null,
      scope: scope ? { hosts: scope.hosts, access: scope.access } : null,
      written: event && { at: event.at.toISOString(), by: nameOf(by) },
    };
  }
  return Promise.all([...new Set([...standings.map(({ name }) => name), ...held])].map(describe));
}
export type SecretRow = Awaited<ReturnType<typeof listSecrets>>[number];

const Entry = z.strictObject({
  connector: Name,
  name: Name,
  /** Empty to keep the one that is there, in a scope that is no wider. */
  value: SecretValue,
  hosts: z.array(z.string().trim().toLowerCase().pipe(Host)).max(20),
  access: z.enum(["read", "write"]),
});
export type SecretEntry = z.input<typeof Entry>;

export async function setSecret(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "connectors.edit");
  const entry = parseInput(Entry, input);
  const { workspaceId } = actor;
  const { config } = await findConnector(app, workspaceId, entry.connector);
  const value = entry.value || (await keptValue(app, workspaceId, entry));
  const needs = await secretNeeds(app, workspaceId, entry.connector, config);
  if (needs.some(({ name, isAddress }) => isAddress && name === entry.name))
    requireAddress(entry.name, value);
  await storeSecret(app, workspaceId, { ...entry, value }, actorRef(actor));
}

/** Whoever could widen a scope without knowing the secret could have it sent to a host of their own. */
async function keptValue(app: App, workspaceId: string, wanted: Scope & { name: string }): Promise<string> {
  const name = vaultName(wanted.connector, wanted.name);
  app.vault.open.forget(workspaceId, name);
  const stored = await app.vault.open(workspaceId, name);
  if (!stored?.scope) throw new ServiceError("invalid", "Enter the secret.");
  const { hosts, access } = stored.scope;
  const isWider =
    wanted.hosts.some((host) => !hosts.includes(host)) || (wanted.access === "write" && access === "read");
  if (isWider) throw new ServiceError("invalid", "To widen its scope, enter the secret again.");
  return stored.value;
}
