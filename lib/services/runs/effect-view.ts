import { Delivery } from "@/lib/core/effect";
import { moneyOf } from "@/lib/runtime/ledger";
import type { Records } from "./records";
import { wasRecovered } from "./row";

/** An entry of the ledger, as screens show it. */
export function toEffectView(effect: Records["effects"][number], { signals }: Records) {
  const { key, tool, status, settlement, settlementReason, providerRef, requestHash } = effect;
  const { sends, declaredAtMs } = Delivery.parse(effect.delivery);
  return {
    key,
    tool,
    status,
    settlement,
    settlementReason,
    providerRef,
    money: moneyOf(effect),
    sends,
    recovered: wasRecovered(effect),
    declaredNotSent: declaredAtMs !== undefined,
    request: JSON.parse(effect.request) as unknown,
    requestHash,
    lateReplies: signals.flatMap(({ interruptId: id, at, body }) => {
      if (body.kind !== "evidence" || body.source !== "late_reply" || body.key !== key) return [];
      return [{ id, at: at.toISOString(), reply: { receipt: body.receipt, failure: body.failure } }];
    }),
  };
}
export type EffectView = ReturnType<typeof toEffectView>;
