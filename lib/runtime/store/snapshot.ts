import { z } from "zod";
import { Delivery, type Effect, EffectStatus } from "@/lib/core/effect";
import { Failure } from "@/lib/core/failure";
import { saltedHash } from "@/lib/core/hash";
import { type Signal, SignalBody } from "@/lib/core/interrupt";
import { jsonText } from "@/lib/core/json-text";
import { Progress, type RunSnapshot, Summary } from "@/lib/core/run";
import { RunStatus } from "@/lib/core/run-status";
import { Receipt, Settlement } from "@/lib/core/tool";
import type { Workflow } from "@/lib/core/workflow";
import type { Documents } from "@/lib/platform/documents";
import type { ClaimedRun } from "./leases";

const RunRow = z.object({
  id: z.string(),
  workspace_id: z.string(),
  request_id: z.string(),
  trace_id: z.string(),
  customer_id: z.string().nullable(),
  workflow: z.string(),
  workflow_version: z.int(),
  input: jsonText(z.unknown()),
  input_salt: z.string(),
  version: z.int(),
  lease_epoch: z.int(),
  event_sequence: z.int(),
  event_hash: z.string(),
  status: RunStatus,
  step: z.string(),
  progress: Progress,
  failure: jsonText(Failure).nullable(),
  setback: jsonText(Failure).nullable(),
  summary: jsonText(Summary).nullable(),
  taken_over: z.boolean(),
});

const EffectRow = z
  .object({
    key: z.string(),
    step: z.string(),
    position: z.int(),
    tool: z.string(),
    request: z.string(),
    request_salt: z.string(),
    request_hash: z.string(),
    amount_minor: z.int().nullable(),
    currency: z.string().nullable(),
    status: EffectStatus,
    settlement: Settlement.nullable(),
    provider_ref: z.string().nullable(),
    delivery: Delivery,
  })
  .transform(
    ({ request, request_salt, request_hash, amount_minor, currency, provider_ref, ...same }): Effect => {
      const money =
        amount_minor === null || currency === null ? null : { amountMinor: amount_minor, currency };
      const payload = { text: request, salt: request_salt, hash: request_hash };
      return { ...same, money, request: payload, providerRef: provider_ref };
    },
  );

const SignalRow = z
  .object({
    interrupt_id: z.string(),
    sender: z.string(),
    payload: z.string(),
    salt: z.string(),
    at: z.string(),
  })
  .transform(
    (row): Signal => ({
      interruptId: row.interrupt_id,
      sender: row.sender,
      body: SignalBody.parse(JSON.parse(row.payload)),
      hash: saltedHash(row.payload, row.salt),
      atMs: Date.parse(row.at),
    }),
  );

const LateReplyRow = z.object({
  effect_key: z.string(),
  reply: jsonText(z.object({ receipt: Receipt.optional() })),
});

const History = z.object({
  outputs: z.record(z.string(), jsonText(z.unknown())),
  effects: z.array(EffectRow),
  signals: z.array(SignalRow),
  lateReplies: z.array(LateReplyRow),
});

const NO_HISTORY: z.infer<typeof History> = { outputs: {}, effects: [], signals: [], lateReplies: [] };

/** Rebuilds a claimed run from its rows, on the workflow version that it pinned. */
export async function loadSnapshot(claimed: ClaimedRun, workflows: Documents<Workflow>) {
  const row = RunRow.parse(claimed.row);
  const { outputs, effects, signals, lateReplies } = claimed.history
    ? History.parse(claimed.history)
    : NO_HISTORY;
  const receipts = lateReplies.flatMap(({ effect_key, reply }) =>
    reply.receipt ? [[effect_key, reply.receipt]] : [],
  );

  const run: RunSnapshot = {
    id: row.id,
    workspaceId: row.workspace_id,
    requestId: row.request_id,
    traceId: row.trace_id,
    customerId: row.customer_id,
    workflow: await workflows.at(row.workspace_id, row.workflow, row.workflow_version),
    input: row.input,
    inputSalt: row.input_salt,
    version: row.version,
    leaseEpoch: row.lease_epoch,
    head: { sequence: row.event_sequence, hash: row.event_hash },
    status: row.status,
    step: row.step,
    progress: row.progress,
    failure: row.failure,
    setback: row.setback,
    summary: row.summary,
    outputs,
    effects,
    signals,
    lateReceipts: Object.fromEntries(receipts),
  };
  return { run, takenOver: row.taken_over };
}
