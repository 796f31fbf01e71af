import type { StatementLine } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Order, ProviderRefund } from "../order";
import { gapMs, whenOf } from "./line";
import { BOOKED_WITHIN_MS } from "./link";

/** The order, with the refunds that only a statement knows of added to its own. */
export async function withStatedRefunds(db: WorkspaceDatabase, order: Order): Promise<Order> {
  const stated = await db.statementLine.findMany({
    where: {
      part: "paid",
      prevails: true,
      verdict: { in: ["only_theirs", "duplicate"] },
      currency: order.currency,
      OR: [
        { orderId: { in: [order.id, order.ref ?? order.id] } },
        { orderId: null, paymentId: { in: order.payments.map(({ id }) => id) } },
      ],
    },
    orderBy: { at: "asc" },
  });
  if (stated.length === 0) return order;

  const ours = await db.effect.findMany({
    where: {
      currency: order.currency,
      OR: [
        { key: { in: order.refunds.flatMap(({ key }) => key ?? []) } },
        { providerRef: { in: order.refunds.map(({ id }) => id) } },
      ],
    },
    select: { key: true, providerRef: true },
  });
  const effectOf = (refund: ProviderRefund) =>
    ours.find(({ key, providerRef }) => key === refund.key || providerRef === refund.id)?.key ?? null;

  // Named lines choose first, because an unnamed one could pass for several refunds.
  const shown = new Set(order.refunds);
  const unshown = stated
    .toSorted((a, b) => Number(a.ref === null) - Number(b.ref === null))
    .filter((line) => {
      const twin = shown.values().find((refund) => isTheSame(line, refund, effectOf(refund)));
      return !(twin && shown.delete(twin));
    });
  return { ...order, refunds: [...order.refunds, ...unshown.map((line) => toRefund(line, order))] };
}

function isTheSame(line: StatementLine, refund: ProviderRefund, effectKey: string | null): boolean {
  if (line.ref !== null) return line.ref === refund.id;
  if (line.key !== null) return line.key === refund.key;
  // Matching has already told whether an unnamed line is a refund of ours.
  if (effectKey !== line.effectKey) return false;
  const stated = whenOf({ atMs: line.at.getTime(), dayOnly: line.dayOnly });
  const made = whenOf({ atMs: Date.parse(refund.created_at), dayOnly: false });
  return Number(line.amountMinor) === refund.amount && gapMs(stated, made) <= BOOKED_WITHIN_MS;
}

function toRefund(line: StatementLine, { id, payments }: Order): ProviderRefund {
  const payment = payments.length === 1 ? payments[0] : payments.find(({ id }) => id === line.paymentId);
  return {
    id: line.identity,
    order_id: id,
    // One that names no payment of the order counts against the order as a whole.
    payment_id: payment?.id ?? line.identity,
    amount: Number(line.amountMinor),
    currency: line.currency,
    settlement: "settled",
    // With our key it would pass for the refund that the ledger already holds.
    key: null,
    lines: [],
    created_at: line.at.toISOString(),
  };
}
