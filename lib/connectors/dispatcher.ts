import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import type { Receipt, Reply } from "@/lib/core/tool";
import type { ActionOperation, ConnectorConfig, Exchange, Lookup, ReadOperation } from "./document";
import type { HttpTransport, ReadSecret, Variables } from "./http";
import { interpret } from "./interpret";
import { MappedReceipt } from "./receipt";

const Records = z.array(z.unknown());

/** Beyond this a list is taken to be going round in circles. */
const MOST_PAGES = 200;

/** Carries out a connector's operations: reads with quick retries, writes exactly once, lookups to the last page. */
export class Dispatcher {
  constructor(
    private readonly parameters: ConnectorConfig["parameters"],
    private readonly transport: HttpTransport,
    private readonly secrets: ReadSecret,
  ) {}

  read(operation: ReadOperation, args: unknown, signal: AbortSignal): Promise<Result<unknown>> {
    return this.fetch(operation, { args }, operation.result, signal);
  }

  async send(operation: ActionOperation, args: unknown, key: string, timeoutMs: number): Promise<Reply> {
    const headers = operation.idempotency && { [operation.idempotency.header]: key };
    const reply = await this.transport.call(operation.request, { args, key }, this.secrets, {
      timeoutMs,
      headers,
    });
    const answer = await interpret(operation, reply, async (good) =>
      MappedReceipt.parse(await operation.result(good)),
    );
    return answer.kind === "ok" ? { kind: "accepted", receipt: answer.value } : answer;
  }

  async lookUp(lookup: Lookup, args: unknown, key: string): Promise<Result<Receipt[]>> {
    const readPage = async (reply: unknown) => {
      const matches: Receipt[] = [];
      // A reply with no list must fail here: read as an empty one, it would say that nothing was paid.
      for (const record of Records.parse(await lookup.records(reply))) {
        if ((await lookup.key(record)) === key)
          matches.push(MappedReceipt.parse(await lookup.result(record)));
      }
      return { matches, next: (await lookup.next?.(reply)) ?? null };
    };

    // By reference, because a record can show on two pages of a list that moves.
    const found = new Map<string, Receipt>();
    let cursor: unknown;
    for (let pages = 0; pages < MOST_PAGES; pages += 1) {
      const page = await this.fetch(lookup, { args, key, cursor }, readPage);
      if (page.kind === "failed") return page;
      for (const receipt of page.value.matches) found.set(receipt.providerRef, receipt);
      if (page.value.next === null) return ok([...found.values()]);
      cursor = page.value.next;
    }
    return failed("UNKNOWN", "lookup_incomplete", `The provider's list has more than ${MOST_PAGES} pages.`);
  }

  private async fetch<Value>(
    exchange: Exchange,
    variables: Variables,
    map: (reply: unknown) => Promise<Value>,
    signal?: AbortSignal,
  ): Promise<Result<Value>> {
    const options = { timeoutMs: this.parameters.timeout_ms, signal };
    for (let retries = 0; ; retries += 1) {
      const reply = await this.transport.call(exchange.request, variables, this.secrets, options);
      const answer = await interpret(exchange, reply, map);
      if (answer.kind === "ok") return answer;

      const { failure } = answer;
      const delayMs = this.parameters.read_retries_ms[retries];
      // Where the provider names a wait, the run sits it out as a row, and holds no worker.
      const quick = failure.class === "TRANSIENT" && failure.retryAfterMs === undefined;
      if (!quick || delayMs === undefined || signal?.aborted) return { kind: "failed", failure };
      await sleep(delayMs);
    }
  }
}
