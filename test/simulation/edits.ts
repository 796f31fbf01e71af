import assert from "node:assert/strict";
import { editInForce } from "@/lib/core/edit";
import { sum } from "@/lib/core/money";
import type { World } from "./world";

// Edits here only ever go down, so what a run was asked for still bounds what it pays. A token's hash is its amount.

const usd = (amountMinor: number) => ({ amountMinor, currency: "USD" });

export function amountInForce(run): number {
  return editInForce(run)?.body.to.amountMinor ?? run.input.amount;
}

/** Half of them come with their editor's approval. */
export function randomEdit({ dice }: World, run, token) {
  const amount = dice.pick([3, 5, 8]);
  const approval = dice.chance(0.5) ? { ...token, argumentHash: String(amount) } : undefined;
  return { kind: "edit", change: {}, from: usd(amountInForce(run)), to: usd(amount), token: approval };
}

/** One for each time that the run has opened a refund. */
export function amountsApproved({ store }: World, run): number[] {
  const spent = store.spentTokens.filter(({ runId }) => runId === run.id);
  return spent.map(({ argumentHash }) => Number(argumentHash));
}

export function assertOpensWhatWasApproved(world: World, run): void {
  const payments = run.effects.filter(({ money }) => money);
  const tries = Map.groupBy(payments, ({ terms }) => terms.generation).values();
  const opened = tries.map((effects) => sum(effects.map(({ money }) => money.amountMinor)));
  assert.deepEqual(opened.toArray(), amountsApproved(world, run));
}
