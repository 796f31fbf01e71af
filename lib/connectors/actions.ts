import { ok, type Result } from "@/lib/core/failure";
import type { Job, Receipt, Reply } from "@/lib/core/tool";
import type { ActionOperation, Lookup } from "./document/connector-document";
import { unreadableReply } from "./interpret";
import type { Line, Seen } from "./line";
import { fetchAll } from "./reads";
import { MappedReceipt, OptionalId } from "./receipt";

/** One write, as the ledger recorded it. */
export type Write = { name: string; operation: ActionOperation; args: unknown; key: string };

async function accepted(line: Line, operation: ActionOperation, seen: Seen): Promise<Reply> {
  return { kind: "accepted", receipt: MappedReceipt.parse(await line.evaluate(operation.result, seen)) };
}

function jobOf(id: string, waiting: NonNullable<ActionOperation["async"]>): Job {
  return { id, withinMs: waiting.within_ms, everyMs: waiting.by === "polling" ? waiting.every_ms : null };
}

/** Sends it once. */
export async function send(
  line: Line,
  { name, operation, args, key }: Write,
  withinMs: number,
): Promise<Reply> {
  const { idempotency, async: waiting } = operation;
  const headers = idempotency?.header ? { [idempotency.header]: key } : {};
  const variables = { args, key, callback_url: line.surroundings.callbackUrl };
  const write = { withinMs, headers, movesMoney: operation.risk === "money" };
  const errand = { operation: name, exchange: operation, variables, write };

  const answer = await line.call(errand, async (seen): Promise<Reply> => {
    const id = waiting && OptionalId.parse(await line.evaluate(waiting.job, seen));
    return waiting && id !== undefined
      ? { kind: "underway", job: jobOf(id, waiting) }
      : accepted(line, operation, seen);
  });
  return answer.kind === "ok" ? answer.value : { kind: answer.kind, failure: answer.failure };
}

/** Asks after a job. Only a rule of the poll's own can say that it failed: a bare 404 or 400 may be about the asking. */
export async function poll(line: Line, { name, operation, args, key }: Write, job: string): Promise<Reply> {
  if (operation.async?.by !== "polling") throw new Error("The action is not polled");
  const errand = { operation: `${name}:poll`, exchange: operation.async.poll, variables: { args, key, job } };
  const answer = await line.call(errand, (seen) => accepted(line, operation, seen));
  if (answer.kind === "ok") return answer.value;
  const { failure, ruled } = answer;
  if (failure.code === "underway") return { kind: "underway", job: jobOf(job, operation.async) };
  return { kind: ruled && failure.code === "provider_rejected" ? "rejected" : "unknown", failure };
}

/** Every record that carries the key. */
export async function lookUp(
  line: Line,
  { name, args, key }: Write,
  lookup: Lookup,
  insists = false,
): Promise<Result<Receipt[]>> {
  const list = await fetchAll(
    line,
    { operation: `${name}:lookup`, exchange: lookup, variables: { args, key }, insists },
    lookup,
  );
  if (list.kind === "failed") return list;
  try {
    // By reference, because a record can show on two pages of a list that moves.
    const found = new Map<string, Receipt>();
    for (const record of list.value.records) {
      if ((await line.evaluate(lookup.key, record)) !== key) continue;
      const receipt = MappedReceipt.parse(await line.evaluate(lookup.result, record));
      found.set(receipt.providerRef, receipt);
    }
    return ok([...found.values()]);
  } catch (error) {
    return { kind: "failed", failure: unreadableReply(error) };
  }
}
