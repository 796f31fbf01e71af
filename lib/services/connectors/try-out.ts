import { z } from "zod";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { vaultName } from "@/lib/connectors/identity/keyring";
import { scrub } from "@/lib/connectors/identity/scrub";
import type { Trace } from "@/lib/connectors/line";
import { hashValue } from "@/lib/core/hash";
import { Identifier, Name } from "@/lib/core/identifier";
import { audit, lockStream } from "@/lib/platform/audit";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { Draft, requireSound } from "./draft";
import { findConnector } from "./find";
import { perform } from "./perform-trial";
import { secretNeeds } from "./secret-needs";
import { trialsOf } from "./trials";

const MOST_CALLS = 10;
const LONGEST_SHOWN = 100_000;

const Attempt = Draft.extend({
  kind: z.enum(["health", "read", "action", "lookup"]),
  operation: Name,
  args: z.record(z.string(), z.json()),
  /** What an action is sent under, and what a lookup looks for. */
  key: Identifier,
  /** Without it, an action is only rendered. */
  confirmed: z.boolean().default(false),
});
export type Attempt = z.input<typeof Attempt>;

/** Tries one operation of a draft. While the connector is off, it only renders the request. */
export async function tryOut(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.edit");
  const attempt = parseInput(Attempt, input);
  const { connector: name, kind, operation, confirmed } = attempt;
  const { workspaceId } = actor;
  const { config } = requireSound(attempt.text);
  const published = await findConnector(app, workspaceId, name);
  const trial = trialsOf(config, published.config).find(
    (each) => each.kind === kind && each.operation === operation,
  );
  if (!trial) throw new ServiceError("invalid", `The draft has no such ${kind}.`);

  const isOn = (await app.switchboard.switchedOn(workspaceId)).includes(name);
  const refusal = isOn ? trial.barred : "The connector is switched off, so it sends nothing.";
  if (confirmed && refusal) throw new ServiceError("conflict", refusal);
  const sends = !refusal && (kind !== "action" || confirmed);
  if (sends) await record(app, actor, attempt, config);

  const traces: Trace[] = [];
  const startedAtMs = performance.now();
  const outcome = await app.switchboard.tryOut(
    workspaceId,
    { name, version: published.version + 1, config },
    { trace: (trace) => traces.push(trace), isOn: async () => sends },
    (connector) => perform(connector, attempt),
  );
  const tookMs = performance.now() - startedAtMs;
  const shown = scrub(
    { traces: traces.slice(0, MOST_CALLS), outcome },
    await secretValues(app, workspaceId, name, config),
  );

  return {
    sent: sends,
    tookMs,
    callsMade: traces.length,
    calls: shown.traces.map(({ request, reply }) => ({
      request: asText(request),
      reply: describeReply(reply),
    })),
    // A request that was rendered and held back has not failed.
    failure: !sends && traces.length > 0 ? null : (shown.outcome.failure ?? null),
    result: shown.outcome.failure ? null : asText(shown.outcome.value),
    misfits: shown.outcome.misfits ?? null,
  };
}
export type TrialResult = Awaited<ReturnType<typeof tryOut>>;

/** Before anything leaves. A confirmation that comes twice sends once. */
async function record(app: App, actor: Actor, attempt: z.output<typeof Attempt>, config: ConnectorConfig) {
  const { workspaceId } = actor;
  const { connector: name, kind, operation, args } = attempt;
  const key = kind === "action" ? attempt.key : null;
  const type = "connector.tried";
  await app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    if (
      key &&
      (await tx.event.count({ where: { streamId: workspaceId, type, data: { path: ["key"], equals: key } } }))
    )
      throw new ServiceError(
        "conflict",
        "This test has been sent already. Its lookup shows what came of it.",
      );
    const hashes = { draftHash: hashValue(config), argumentHash: hashValue(args) };
    await audit(tx, workspaceId, {
      type,
      data: { name, kind, operation, key, ...hashes, by: actorRef(actor) },
    });
  });
}

/** A call masks the credential that it used. A reply could also quote a secret address, or a webhook's secret. */
async function secretValues(app: App, workspaceId: string, connector: string, config: ConnectorConfig) {
  const needs = await secretNeeds(app, workspaceId, connector, config);
  const values = await Promise.all(
    needs.map(({ name }) => app.vault.read(workspaceId, vaultName(connector, name))),
  );
  return values.filter((value) => value !== null);
}

function describeReply(reply: Trace["reply"]) {
  if (reply?.kind !== "replied") return null;
  const { "set-cookie": _session, ...headers } = reply.headers;
  return { status: reply.status, headers: asText(headers), body: asText(reply.body) };
}

function asText(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
  return text.length > LONGEST_SHOWN
    ? `${text.slice(0, LONGEST_SHOWN)}\n… and more, which is not shown`
    : text;
}
