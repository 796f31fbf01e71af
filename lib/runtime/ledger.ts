import { type Effect, EffectTerms, isOpen } from "@/lib/core/effect";
import type { Money } from "@/lib/core/money";
import type { Database } from "@/lib/platform/db/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";

/** What one of our effects holds of a counter. While it is `open`, the provider may or may not have acted. */
export type Holding = {
  counter: string;
  effectKey: string;
  providerRef: string | null;
  amount: number;
  open: boolean;
};

/** For showing and planning. Only the commit that opens an effect judges a counter under its lock. */
export async function readHoldings(db: WorkspaceDatabase, counters: string[]): Promise<Holding[]> {
  const reservations = await db.reservation.findMany({ where: { counter: { in: counters } } });
  if (reservations.length === 0) return [];
  const effects = await db.effect.findMany({
    where: { key: { in: reservations.map((reservation) => reservation.effectKey) } },
    select: { key: true, status: true, providerRef: true },
  });
  const refs = new Map(effects.map((effect) => [effect.key, effect.providerRef]));
  const open = new Set(effects.filter(isOpen).map((effect) => effect.key));
  return reservations.map(({ counter, effectKey, amount }) => ({
    counter,
    effectKey,
    providerRef: refs.get(effectKey) ?? null,
    amount: Number(amount),
    open: open.has(effectKey),
  }));
}

/** How much each counter holds in its window. What has run out is dropped, or a busy counter would grow for good. */
export async function readUse(
  db: Database,
  workspaceId: string,
  counters: string[],
): Promise<Map<string, number>> {
  const rows = await db.$queryRaw<{ counter: string; amount: bigint }[]>`
    WITH dropped AS (
      DELETE FROM reservations WHERE (workspace_id, counter, effect_key) IN (
        SELECT workspace_id, counter, effect_key FROM reservations
        WHERE workspace_id = ${workspaceId}::uuid AND counter = ANY (${counters}) AND ends_at <= now()
        FOR UPDATE SKIP LOCKED
      )
    )
    SELECT counter, sum(amount)::bigint AS amount FROM reservations
    WHERE workspace_id = ${workspaceId}::uuid AND counter = ANY (${counters}) AND ends_at > now()
    GROUP BY counter`;
  return new Map(rows.map(({ counter, amount }) => [counter, Number(amount)]));
}

export function moneyOf(row: { amountMinor: bigint | null; currency: string | null }): Money | null {
  if (row.amountMinor === null || row.currency === null) return null;
  return { amountMinor: Number(row.amountMinor), currency: row.currency };
}

/** The part of an effect that says what has happened. */
export type EffectOutcome = Pick<
  Effect,
  "tool" | "status" | "settlement" | "settlementReason" | "providerRef" | "money" | "terms"
>;

/** Selects a run's effects, in the order that they were made, for `toOutcome`. */
export const EFFECT_OUTCOMES = {
  select: {
    tool: true,
    status: true,
    settlement: true,
    settlementReason: true,
    terms: true,
    providerRef: true,
    amountMinor: true,
    currency: true,
  },
  orderBy: { position: "asc" as const },
};

type OutcomeRow = Omit<EffectOutcome, "money" | "terms"> & Parameters<typeof moneyOf>[0] & { terms: unknown };

export function toOutcome(row: OutcomeRow): EffectOutcome {
  const { tool, status, settlement, settlementReason, providerRef } = row;
  const terms = EffectTerms.parse(row.terms);
  return { tool, status, settlement, settlementReason, providerRef, terms, money: moneyOf(row) };
}
