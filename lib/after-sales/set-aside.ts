import { Ending } from "@/lib/core/run-status";
import type { Reservation } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { readHoldings } from "@/lib/runtime/ledger";
import { type Balance, counterOf, readBalance, type Totals } from "./balance";
import type { LineAmount, Order } from "./order";

// Money that is kept for a return or an exchange, from its opening until its own refund is reserved or its run ends.
// This decides who gets the money. That it is paid only once is for the counters of the payments and the lines.

function asideCounter(order: Order, ...lineId: string[]): string {
  return counterOf("set_aside", order.id, ...lineId);
}

export function setAside(order: Order, total: number, lines: LineAmount[]): Reservation[] {
  const claims = [
    { counter: asideCounter(order), amount: total },
    ...lines.map(({ id, amount }) => ({ counter: asideCounter(order, id), amount })),
  ];
  return claims
    .filter(({ amount }) => amount > 0)
    .map((claim) => ({ ...claim, limit: null, lasts: "always", whenFull: "replan" }));
}

/** What a new request may draw on. `besides` names effects whose own claims are left out. */
export async function readFreeBalance(
  db: WorkspaceDatabase,
  order: Order,
  besides: string[] = [],
): Promise<Balance> {
  // In this order, money that passes from one to the other meanwhile is counted twice, and never missed.
  const kept = await readSetAside(db, order, besides);
  const balance = await readBalance(db, order, besides);
  function less<Part extends Totals>(part: Part, counter: string): Part {
    const amount = Math.min(part.remaining, kept.get(counter) ?? 0);
    return { ...part, reserved: part.reserved + amount, remaining: part.remaining - amount };
  }
  const lines = balance.lines.map((line) => less(line, asideCounter(order, line.id)));
  return { ...less(balance, asideCounter(order)), lines };
}

async function readSetAside(db: WorkspaceDatabase, order: Order, besides: string[]) {
  const counters = [asideCounter(order), ...order.lines.map(({ id }) => asideCounter(order, id))];
  const holdings = await readHoldings(db, counters);
  const kept = new Map<string, number>();
  if (holdings.length === 0) return kept;

  const unpaid = await db.effect.findMany({
    where: {
      key: { in: holdings.map(({ effectKey }) => effectKey), notIn: besides },
      run: {
        status: { notIn: Ending.options },
        effects: { none: { currency: { not: null }, status: { not: "FAILED" } } },
      },
    },
    select: { key: true },
  });
  for (const { counter, effectKey, amount } of holdings)
    if (unpaid.some(({ key }) => key === effectKey)) kept.set(counter, (kept.get(counter) ?? 0) + amount);
  return kept;
}
