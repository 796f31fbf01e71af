import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { contractOf } from "@/lib/after-sales/operations";
import type { Connector } from "@/lib/connectors/connector";
import type { Failure, Result } from "@/lib/core/failure";
import { problemsOf } from "@/lib/core/problem";
import type { ReadTool, Receipt } from "@/lib/core/tool";
import type { Trial } from "./trials";

/** A person is waiting. */
const PATIENCE_MS = 20_000;
const MOST_MISFITS = 20;

/** `misfits` is absent where there is no canonical shape to fit. */
type Outcome = { value?: unknown; misfits?: string[]; failure?: { message: string; inDoubt: boolean } };

type Order = Pick<Trial, "kind" | "operation"> & { args: object; key: string };

export async function perform(connector: Connector, { kind, operation, args, key }: Order): Promise<Outcome> {
  const tool = connector.tool(operation);
  if (kind === "health" || !tool) {
    const checked = await connector.checkHealth();
    return checked?.kind === "failed" ? failedWith(checked.failure) : { value: checked?.value };
  }
  if (tool.kind === "read") return judgeRead(operation, await readToTheEnd(tool, args));
  if (kind === "lookup" && tool.lookUp) {
    const found = await tool.lookUp(args, key);
    return found.kind === "ok"
      ? { value: found.value.map(asMapped), misfits: [] }
      : failedWith(found.failure);
  }
  const reply = await tool.send(args, key, tool.terms.timeoutMs);
  if (reply.kind === "accepted") return { value: asMapped(reply.receipt), misfits: [] };
  if (reply.kind === "underway") return { value: { job: reply.job.id } };
  return failedWith(reply.failure, reply.kind === "unknown");
}

/** A run would sleep while the provider works on its job. */
async function readToTheEnd(tool: ReadTool, args: object): Promise<Result<{ value: unknown }>> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  const caller = { customerId: null, signal: AbortSignal.timeout(PATIENCE_MS), jobs: {} };
  for (;;) {
    const read = await tool.read(args, caller);
    const waitMs = read.kind === "failed" && read.failure.code === "underway" && read.failure.retryAfterMs;
    if (!waitMs || performance.now() + waitMs > giveUpAt) return read;
    await sleep(waitMs);
  }
}

function judgeRead(operation: string, read: Result<{ value: unknown }>): Outcome {
  if (read.kind === "failed") return failedWith(read.failure);
  const { value } = read.value;
  const contract = contractOf(operation);
  if (contract?.kind !== "read") return { value };
  const { error } = contract.result.safeParse(value);
  const problems = error ? problemsOf(error).slice(0, MOST_MISFITS) : [];
  return {
    value,
    misfits: problems.map(({ path, message }) => `${z.core.toDotPath(path) || "The result"}: ${message}`),
  };
}

/** In the names that a document's expressions use. */
function asMapped({ providerRef, settlement, reason }: Receipt) {
  return { provider_ref: providerRef, settlement, reason };
}

function failedWith({ message, cause }: Failure, inDoubt = false): Outcome {
  return { failure: { message: cause ? `${message} ${cause.message}` : message, inDoubt } };
}
