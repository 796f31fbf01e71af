import { z } from "zod";
import { Delivery, type Effect, EffectStatus, EffectTerms } from "@/lib/core/effect";
import { saltedHash } from "@/lib/core/hash";
import type { RunSnapshot } from "@/lib/core/run";
import { type Signal, SignalBody } from "@/lib/core/signal";
import { Settlement } from "@/lib/core/tool";
import type { Blobs } from "@/lib/platform/blobs/blobs";
import { callFunction } from "@/lib/platform/db/call-function";
import type { Connection } from "./connection";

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
    terms: EffectTerms,
    status: EffectStatus,
    provider_ref: z.string().nullable(),
    settlement: Settlement.nullable(),
    settlement_reason: z.string().nullable(),
    delivery: Delivery,
  })
  .transform(
    (row): Effect => ({
      key: row.key,
      step: row.step,
      position: row.position,
      tool: row.tool,
      request: { text: row.request, salt: row.request_salt, hash: row.request_hash },
      money:
        row.amount_minor && row.currency ? { amountMinor: row.amount_minor, currency: row.currency } : null,
      terms: row.terms,
      status: row.status,
      providerRef: row.provider_ref,
      settlement: row.settlement,
      settlementReason: row.settlement_reason,
      delivery: row.delivery,
    }),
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

const History = z.object({
  /** Step, activity and payload of each attempt that succeeded, oldest first. */
  outputs: z.array(z.tuple([z.string(), z.string(), z.string()])),
  effects: z.array(EffectRow),
  signals: z.array(SignalRow),
});

const Outputs = z.record(z.string(), z.unknown());

/** Reads what `run_history` gave, fetching what was too large for its rows. */
export async function loadHistory(
  history: unknown,
  workspaceId: string,
  blobs: Blobs,
): Promise<Pick<RunSnapshot, "outputs" | "effects" | "signals">> {
  const { effects, signals, ...stored } = History.parse(history);
  let outputs: RunSnapshot["outputs"] = {};
  for (const [step, activity, payload] of stored.outputs) {
    const output: unknown = JSON.parse(await blobs.fetch(workspaceId, payload));
    // A migration restates every output under the new version's names.
    if (activity === "migration") outputs = Outputs.parse(output);
    else outputs[step] = output;
  }
  for (const { request } of effects) request.text = await blobs.fetch(workspaceId, request.text);
  return { outputs, effects, signals };
}

export async function readSignals({ db }: Connection, runId: string): Promise<Signal[]> {
  const Signals = History.pick({ signals: true });
  return (await callFunction(db, "run_history($1::uuid)", [runId], Signals)).signals;
}
