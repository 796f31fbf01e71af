import { setTimeout as sleep } from "node:timers/promises";
import { dutyConnectors } from "@/lib/after-sales/duties";
import { type ListedRefund, OPERATIONS } from "@/lib/after-sales/operations";
import type { Order } from "@/lib/after-sales/order";
import { Providers } from "@/lib/after-sales/tools/providers";
import type { Failure, Result } from "@/lib/core/failure";
import type { Caller } from "@/lib/core/tool";
import type { App } from "../app";
import { ServiceError } from "../service-error";

/** From one moment up to, and without, another. */
export type Span = { fromMs: number; toMs: number };

type Listed = { list_refunds: ListedRefund; list_refunded_orders: Order };
type ListName = keyof Listed;
type ReadSpan<Item> = (span: Span) => Promise<Result<Item[]>>;

const FIRST_WINDOW_MS = 86_400_000;
const SHORTEST_WINDOW_MS = 1000;
/** A window grows while it holds few records, and shrinks once it holds many. */
const FEW_RECORDS = 80;
const MANY_RECORDS = 800;
const TOO_MUCH_AT_ONCE = ["list_incomplete", "reply_too_large"];

const MOST_WAITS = 20;
const LONGEST_WAIT_MS = 60_000;

export function isWithin({ fromMs, toMs }: Span, time: string): boolean {
  const atMs = Date.parse(time);
  return fromMs <= atMs && atMs < toMs;
}

/** A provider may list more than was asked for, where it cannot search by a refund's own time. */
const BELONGS: { [Name in ListName]: (span: Span, record: Listed[Name]) => boolean } = {
  list_refunds: (span, refund) => isWithin(span, refund.created_at),
  list_refunded_orders: (span, order) => order.refunds.some((refund) => isWithin(span, refund.created_at)),
};

/**
 * One of the provider's lists of a whole shop's refunds, or null where no connector offers it. It holds every
 * customer's data, so it is no tool: only the worker may call it, or a service that has authorised staff.
 */
export async function openProviderList<Name extends ListName>(
  app: Pick<App, "switchboard" | "duties">,
  workspaceId: string,
  name: Name,
) {
  const providers = new Providers(dutyConnectors(app.switchboard, app.duties), workspaceId, {});
  const read = await providers.read(name);
  const connector = providers.pins[OPERATIONS[name].duty]?.connector;
  if (!read || !connector) return null;

  const readSpan = async (span: Span, caller: Caller): Promise<Result<Listed[Name][]>> => {
    const args = { from: new Date(span.fromMs).toISOString(), to: new Date(span.toMs).toISOString() };
    const answer = await patiently(() => read(args, caller), caller.signal);
    if (answer.kind === "failed") return answer;
    // A record can show on two pages of a list that moves.
    const byId = new Map((answer.value.value as Listed[Name][]).map((record) => [record.id, record]));
    return { kind: "ok", value: [...byId.values()].filter((record) => BELONGS[name](span, record)) };
  };

  return {
    connector,
    /** Oldest first, with no gap. Each window is whole: where one cannot be read, this throws. */
    windows: (span: Span, signal = new AbortController().signal) =>
      windowsOf(span, (window) => readSpan(window, { customerId: null, signal, jobs: {} })),
  };
}

async function* windowsOf<Item>(span: Span, read: ReadSpan<Item>) {
  let { fromMs } = span;
  let lengthMs = FIRST_WINDOW_MS;
  let longestMs = Number.POSITIVE_INFINITY;
  while (fromMs < span.toMs) {
    const window = { fromMs, toMs: Math.min(fromMs + lengthMs, span.toMs) };
    const part = (parts: number) => Math.max(Math.ceil((window.toMs - fromMs) / parts), SHORTEST_WINDOW_MS);
    const answer = await read(window);

    if (answer.kind === "failed") {
      const canNarrow = window.toMs - fromMs > SHORTEST_WINDOW_MS;
      if (!canNarrow || !TOO_MUCH_AT_ONCE.includes(answer.failure.code)) throw unreadable(answer.failure);
      // Each such failure has cost all the pages that the connector allows, so it is not risked again.
      longestMs = part(2);
      lengthMs = part(8);
      continue;
    }

    const records = answer.value;
    yield { ...window, records };
    fromMs = window.toMs;
    if (records.length < FEW_RECORDS) lengthMs = Math.min(lengthMs * 2, longestMs);
    if (records.length > MANY_RECORDS) lengthMs = part(2);
  }
}

function unreadable({ message, cause }: Failure): ServiceError {
  const why = cause ? `${message} ${cause.message}` : message;
  return new ServiceError("unavailable", `The provider’s refunds could not be read. ${why}`);
}

/** A long list can use up a provider's rate limit, which is worth sitting out. */
async function patiently<Value>(read: () => Promise<Result<Value>>, signal: AbortSignal) {
  for (let waits = 0; ; waits += 1) {
    const answer = await read();
    signal.throwIfAborted();
    if (answer.kind === "ok") return answer;

    const { class: kind, code, retryAfterMs = 1000 } = answer.failure;
    const isBusy = kind === "RATE_LIMIT" || code === "underway";
    if (!isBusy || waits === MOST_WAITS || retryAfterMs > LONGEST_WAIT_MS) return answer;
    await sleep(retryAfterMs, undefined, { signal });
  }
}
