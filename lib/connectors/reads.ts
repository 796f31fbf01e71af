import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { Caller, Owned } from "@/lib/core/tool";
import type { ReadOperation } from "./document/connector-document";
import type { Paging } from "./document/mapping";
import { unreadableReply } from "./interpret";
import type { Errand, Line, Seen } from "./line";
import { OptionalId } from "./receipt";

const Records = z.array(z.unknown(), { error: "The reply has no list of records" });

/** One read, with the quick retries that only reads get. */
export async function fetchOne<Value>(
  line: Line,
  errand: Errand,
  map: (seen: Seen) => Promise<Value>,
  delaysMs = line.config.parameters.read_retries_ms,
): Promise<Result<Value>> {
  for (let retries = 0; ; retries += 1) {
    const answer = await line.call(errand, map);
    if (answer.kind === "ok") return answer;

    const { failure } = answer;
    const delayMs = delaysMs[retries];
    // Where a wait is named, the run sits it out as a row, and holds no worker.
    const quick =
      failure.class === "TRANSIENT" && failure.retryAfterMs === undefined && failure.code !== "underway";
    if (!quick || delayMs === undefined || errand.signal?.aborted) return { kind: "failed", failure };
    await sleep(delayMs);
  }
}

/** Every record of a list, or a failure: a list that is cut short would say that something is not there. */
export async function fetchAll(
  line: Line,
  errand: Errand,
  paging: Paging,
  delaysMs?: number[],
): Promise<Result<Seen & { records: unknown[] }>> {
  const readPage = async (seen: Seen) => ({
    seen,
    records: Records.parse(await line.evaluate(paging.records, seen)),
    next: paging.next && (await line.evaluate(paging.next, seen)),
  });

  const pages: unknown[][] = [];
  const { max_pages } = line.config.parameters;
  let cursor: unknown;
  while (pages.length < max_pages) {
    const page = await fetchOne(
      line,
      { ...errand, variables: { ...errand.variables, cursor } },
      readPage,
      delaysMs,
    );
    if (page.kind === "failed") return page;
    const { seen, records, next } = page.value;
    pages.push(records);
    if (next === undefined || next === null) return ok({ ...seen, records: pages.flat() });
    if (next === cursor)
      return failed("UNKNOWN", "list_incomplete", "The provider's list gave the same page again.");
    cursor = next;
  }
  return failed("UNKNOWN", "list_incomplete", `The provider's list has more than ${max_pages} pages.`);
}

/** Starts the provider's job, or asks after the one that the run already waits for. */
async function fetchJob(
  line: Line,
  errand: Errand,
  operation: ReadOperation,
  jobs: Caller["jobs"],
): Promise<Result<unknown>> {
  const { async: polling, result } = operation;
  if (!polling) throw new Error("The read is not asynchronous");
  const name = hashValue([errand.operation, errand.variables.args]);
  const job = jobs[name];
  const underway = failed("TRANSIENT", "underway", "The provider is still working on it.", {
    retryAfterMs: polling.every_ms,
    costless: true,
  });

  if (!job) {
    const first = await fetchOne(line, errand, async (seen) => {
      const id = OptionalId.parse(await line.evaluate(polling.job, seen));
      return { id, value: id === undefined ? await line.evaluate(result, seen) : undefined };
    });
    if (first.kind === "failed") return first;
    if (first.value.id === undefined) return ok(first.value.value);
    jobs[name] = { id: first.value.id, untilMs: Date.now() + polling.within_ms };
    return underway;
  }

  if (Date.now() >= job.untilMs)
    return failed("TRANSIENT", "job_overdue", "The provider did not finish in time.");
  const poll = { ...errand, exchange: polling.poll, variables: { ...errand.variables, job: job.id } };
  const polled = await fetchOne(line, poll, (seen) => line.evaluate(result, seen));
  return polled.kind === "failed" && polled.failure.code === "underway" ? underway : polled;
}

async function fetchFresh(
  line: Line,
  errand: Errand,
  operation: ReadOperation,
  caller: Caller,
  delaysMs?: number[],
): Promise<Result<unknown>> {
  const map = (seen: Seen) => line.evaluate(operation.result, seen);
  if (operation.async) return fetchJob(line, errand, operation, caller.jobs);
  if (!operation.paging) return fetchOne(line, errand, map, delaysMs);
  const all = await fetchAll(line, errand, operation.paging, delaysMs);
  if (all.kind === "failed") return all;
  return map(all.value).then(ok, (error) => ({ kind: "failed", failure: unreadableReply(error) }));
}

/** Carries out a read. A caller that allows it gets the last answer, marked with its age, while the provider is down. */
export async function read(
  line: Line,
  name: string,
  operation: ReadOperation,
  args: unknown,
  caller: Caller,
): Promise<Result<Owned<unknown>>> {
  const { signal, insists } = caller;
  const errand = { operation: name, exchange: operation, variables: { args }, signal, insists };
  if (!caller.mayBeStale) {
    const fresh = await fetchFresh(line, errand, operation, caller);
    return fresh.kind === "ok" ? ok({ owner: null, value: fresh.value }) : fresh;
  }

  const { lastAnswers, limits } = line.surroundings.lane;
  const question = hashValue([name, operation.result, line.config.protocol.url, args]);
  const known = lastAnswers.get(question);
  const last = known && Date.now() - known.atMs < limits.stale_for_ms ? known : undefined;
  // With an answer in hand, nobody is kept waiting through retries.
  const fresh = await fetchFresh(line, errand, operation, caller, last && []);
  if (fresh.kind === "ok") {
    lastAnswers.set(question, { text: JSON.stringify(fresh.value ?? null), atMs: Date.now() });
    return ok({ owner: null, value: fresh.value });
  }
  const { retryable, code } = fresh.failure;
  const isDown = retryable && code !== "connector_off" && code !== "underway";
  return last && isDown ? ok({ owner: null, value: JSON.parse(last.text), staleSinceMs: last.atMs }) : fresh;
}
