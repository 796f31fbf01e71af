import { Delivery } from "@/lib/core/effect";
import { formatMoney } from "@/lib/core/money";
import { isEnding } from "@/lib/core/run-status";
import { isAtRest } from "../rig/runs";
import { disagreement, type Finding } from "./finding";
import type { Provider } from "./provider";
import type { EffectRecord, RunRecords } from "./records";

const STATUS_AFTER: Record<string, EffectRecord["status"]> = {
  "effect.opened": "STARTED",
  "effect.sending": "STARTED",
  "effect.unknown": "UNKNOWN",
  "effect.succeeded": "SUCCEEDED",
  "effect.failed": "FAILED",
};

function* compareWithEvents(run: RunRecords, { key, status, delivery }: EffectRecord): Generator<Finding> {
  const types = run.events.filter(({ data }) => data.key === key).map(({ type }) => type);
  const told = types.flatMap((type) => STATUS_AFTER[type] ?? []).at(-1);
  if (told !== status) yield disagreement(`Effect ${key} is ${status}, and its events leave it ${told}`);
  const sends = types.filter((type) => type === "effect.sending").length;
  if (sends !== Delivery.parse(delivery).sends)
    yield disagreement(`Effect ${key} miscounts its ${sends} sends`);
}

function* compareWithReservations(effect: EffectRecord): Generator<Finding> {
  const { key, status, amountMinor, reservations } = effect;
  const ofPayment = reservations.filter(({ counter }) => JSON.parse(counter)[0] === "payment");
  const held = ofPayment.reduce((total, { amount }) => total + amount, 0n);
  const owed = status === "FAILED" ? 0n : (amountMinor ?? 0n);
  if (held !== owed)
    yield disagreement(`Effect ${key} is ${status}, and reserves ${held} in place of ${owed}`);

  // A person's "not sent" may be wrong, so the claims that run out in their own time are left to do so.
  const isDeclared = Delivery.parse(effect.delivery).declaredAtMs !== undefined;
  const isStale = reservations.some(({ transient, endsAt }) =>
    status === "FAILED" ? !(isDeclared && endsAt) : status === "SUCCEEDED" && transient,
  );
  if (isStale) yield disagreement(`Effect ${key} is ${status}, and has not let go`);
}

function* compareWithProvider(effect: EffectRecord, provider: Provider): Generator<Finding> {
  const { key, status, providerRef } = effect;
  const messages = provider.messagesUnder(key);
  const records = [...provider.refundsUnder(key), ...messages];
  if (messages.length > 1)
    yield { kind: "duplicate", message: `Notice ${key} went ${messages.length} times` };
  if (status === "SUCCEEDED" && !records.some(({ id }) => id === providerRef)) {
    yield { kind: "lost", message: `Effect ${key} succeeded, and the shop has no ${providerRef}` };
  }
  if (status !== "SUCCEEDED" && status !== "UNKNOWN" && records.length > 0) {
    yield { kind: "lost", message: `The shop acted on effect ${key}, which the ledger has as ${status}` };
  }
}

/** The ledger agrees with the events, the reservations and the provider, and the run's status with the money. */
export function* auditLedger(run: RunRecords, provider: Provider): Generator<Finding> {
  for (const effect of run.effects) {
    yield* compareWithEvents(run, effect);
    yield* compareWithReservations(effect);
    yield* compareWithProvider(effect, provider);
  }

  // A drill's orders have one payment each, so a run has one refund to make.
  const refunds = run.effects.flatMap(({ key }) => provider.refundsUnder(key));
  for (const { id, order_id } of refunds.slice(1)) {
    yield { kind: "duplicate", message: `Run ${run.id} paid ${order_id} again, as ${id}` };
  }
  const isUntrue = run.status !== "NEEDS_HUMAN" && (run.status === "SUCCEEDED") !== refunds.length > 0;
  if (!isAtRest(run.status) || isUntrue) {
    yield {
      kind: "lost",
      message: `Run ${run.id} is ${run.status}, with ${refunds.length} refunds in the books`,
    };
  }
  if (isEnding(run.status)) {
    const told = run.effects.flatMap(({ key }) => provider.messagesUnder(key)).at(-1)?.text;
    const claimed = told && /(?:^|\. )(\S+\s\S+) has been refunded/u.exec(told)?.[1];
    const paid = refunds[0] && formatMoney(refunds[0].amount, refunds[0].currency);
    if (!told || claimed !== paid)
      yield disagreement(`Run ${run.id} paid ${paid}, and told its customer: ${told}`);
  }
  if (run.status !== "NEEDS_HUMAN" && run.effects.some(({ status }) => status === "UNKNOWN")) {
    yield disagreement(`Run ${run.id} has an unknown effect, and is not on the desk`);
  }
}
