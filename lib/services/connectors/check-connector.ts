import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Definition } from "@/lib/connectors/connector";
import type { ActionOperation } from "@/lib/connectors/document/connector-document";
import { effectKey } from "@/lib/core/effect";
import { audit } from "@/lib/platform/audit";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import {
  type Finding,
  judgeFreshKey,
  judgeJob,
  judgeLookup,
  judgeRepeat,
  judgeSend,
  type Verdict,
} from "./check-claims";
import { Trial } from "./check-trial";

export type CheckRequest = {
  operation: string;
  args: Record<string, unknown>;
  /** Repeats the key although the document promises nothing: as the request sends it, or in this header too. */
  tryIdempotency?: boolean | string;
  by: string;
  tell(news: string): void;
};

/** What is tried without being declared is no claim, and has no part in `verdict`. */
export type CheckReport = {
  connector: string;
  version: number;
  operation: string;
  key: string;
  verdict: Verdict;
  findings: (Finding & { declared: boolean })[];
};

/** The action to try, and the schema of its arguments. It refuses any but a staging system's. */
export function actionToCheck({ name, config }: Definition, operation: string) {
  if (!config.protocol.staging)
    throw new ServiceError(
      "forbidden",
      `A check sends real actions, so it is refused unless the document of ${name} says protocol.staging: true.`,
    );
  const actions = Object.entries(config.mapping.operations).filter(([, { kind }]) => kind === "action");
  const action = new Map(actions).get(operation);
  if (action?.kind === "action")
    return { action, input: z.fromJSONSchema(action.input as Record<string, unknown>) };
  throw new ServiceError(
    "not_found",
    `${name} has no action ${operation} (it has ${actions.map(([each]) => each).join(", ") || "none"}).`,
  );
}

function sendingKeyIn(header: string, definition: Definition, operation: string): Definition {
  const copy = structuredClone(definition);
  if (!["http", "graphql"].includes(copy.config.protocol.type))
    throw new ServiceError("invalid", `Over ${copy.config.protocol.type} the key cannot go in a header.`);
  actionToCheck(copy, operation).action.idempotency = { header, window_ms: 1 };
  return copy;
}

async function* runTrial(trial: Trial, repeats: boolean): AsyncGenerator<Finding> {
  const fresh = await trial.watchFor(0);
  const freshKey = fresh && judgeFreshKey(fresh);
  if (freshKey) yield { claim: "fresh_key", ...freshKey };
  const mayLook = freshKey?.verdict === "held";
  if (!mayLook && !repeats) return;

  const first = await trial.send();
  yield { claim: "send", ...judgeSend(first) };
  const job = first.job && trial.tool.poll ? judgeJob(first) : null;
  if (job) yield { claim: "job", ...job };
  if (first.kind === "not_sent" || first.kind === "rejected" || (job && job.verdict !== "held")) return;

  const found = mayLook ? await trial.watchFor(1, first) : null;
  const lookup = found && judgeLookup(trial, first, found);
  if (lookup) yield { claim: "lookup", ...lookup };
  const record = lookup?.verdict === "held" && found?.kind === "ok" ? found.value[0] : undefined;
  // After a doubt that nothing settled, a repeat might be the first to arrive.
  if (!repeats || (first.kind === "unknown" && !record)) return;

  const repeat = await trial.send();
  const records = record ? await trial.watchFor(2, repeat) : null;
  yield { claim: "idempotency", ...judgeRepeat(trial, first, repeat, records, record?.providerRef) };
}

/** What an admin can do with the answer, where the document had promised nothing. */
function asDiscovery(finding: Finding, header: string | undefined): Finding {
  const declaration = `idempotency: {${header ? `header: ${header}, ` : ""}window_ms: …}`;
  if (finding.verdict === "held")
    return {
      ...finding,
      advice: `It could be declared, if the provider promises it: add ${declaration} with the window that it states.`,
    };
  return finding.verdict === "false"
    ? { ...finding, advice: "It cannot be declared. Leave it out." }
    : finding;
}

function requireSomethingToTry(action: ActionOperation, { operation, tryIdempotency }: CheckRequest) {
  if (action.idempotency && tryIdempotency)
    throw new ServiceError(
      "invalid",
      `${operation} declares idempotency, which is checked as it stands, so leave out --try-idempotency.`,
    );
  if (!action.idempotency && !action.lookup && !tryIdempotency)
    throw new ServiceError(
      "invalid",
      `${operation} declares neither idempotency nor a lookup, so only --try-idempotency has anything to try.`,
    );
}

/** Puts an action's promises to the test, by doing it. It passes no ledger, so it is audited before it sends. */
export async function checkPromises(
  app: App,
  workspaceId: string,
  definition: Definition,
  request: CheckRequest,
): Promise<CheckReport> {
  const { name: connector, version } = definition;
  const { operation, args, tryIdempotency, by, tell } = request;
  const { action } = actionToCheck(definition, operation);
  if (!(await app.switchboard.switchedOn(workspaceId)).includes(connector))
    throw new ServiceError(
      "forbidden",
      `${connector} is off, so switch it on with \`countersign connector on ${connector}\` first.`,
    );
  requireSomethingToTry(action, request);
  const header = typeof tryIdempotency === "string" ? tryIdempotency : undefined;
  const tried = header ? sendingKeyIn(header, definition, operation) : definition;

  const key = effectKey({
    workspaceId,
    requestId: `check:${randomUUID()}`,
    name: operation,
    item: "",
    generation: 1,
  });
  const record = (type: string, more: object = {}) =>
    app
      .workspace(workspaceId)
      .$transaction((tx) =>
        audit(tx, workspaceId, { type, data: { name: connector, version, operation, key, by, ...more } }),
      );
  await record("connector.check_started");

  const findings: CheckReport["findings"] = [];
  await app.switchboard.tryOut(workspaceId, tried, {}, async (opened) => {
    const tool = opened.tool(operation);
    if (tool?.kind !== "action") throw new Error(`${operation} is not an action`);
    const trial = new Trial(tool, args, key, action.settle_ms, tell);
    for await (const finding of runTrial(trial, Boolean(action.idempotency || tryIdempotency))) {
      const declared = finding.claim !== "idempotency" || !tryIdempotency;
      findings.push({ ...(declared ? finding : asDiscovery(finding, header)), declared });
    }
  });

  const verdicts = findings.filter(({ declared }) => declared).map(({ verdict }) => verdict);
  const verdict = (["false", "unproven"] as const).find((each) => verdicts.includes(each)) ?? "held";
  await record("connector.checked", {
    verdict,
    claims: Object.fromEntries(findings.map((each) => [each.claim, each.verdict])),
  });
  return { connector, version, operation, key, verdict, findings };
}
