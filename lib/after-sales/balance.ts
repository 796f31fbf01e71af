import { sum } from "@/lib/core/money";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { type Holding, readHoldings } from "@/lib/runtime/ledger";
import { type LineShare, paidFor, shareOrder } from "./line-shares";
import type { Order, ProviderRefund } from "./order";
import { withStatedRefunds } from "./statements/outside-refunds";

/** Names a counter of the ledger. JSON keeps ids that contain a separator apart. */
export function counterOf(kind: string, ...ids: (string | number)[]): string {
  return JSON.stringify([kind, ...ids]);
}

export type Totals = {
  paid: number;
  /** By us or by anyone else. */
  refunded: number;
  /** Sent, or about to be, with no answer yet. It counts as spent. */
  reserved: number;
  /** Fees that earlier refunds kept. They are not to be had by asking again. */
  kept: number;
  remaining: number;
};

/** A payment or a line. `limit` is the most that our own effects may hold of its counter, and `held` what they do. */
export type Account = Totals & { id: string; counter: string; limit: number; held: number };

export type Balance = Totals & {
  payments: (Account & { disputed: boolean })[];
  /** `shippingRefunded` is what refunds of the shipping alone have paid. */
  lines: (Account & { shippingRefunded: number })[];
};

/** Each line has a counter of each kind. */
const LINE_COUNTERS = ["line", "kept", "shipping"];

/** `besides` names effects whose own claims are left out, to see whether they still fit. */
export async function readBalance(
  db: WorkspaceDatabase,
  order: Order,
  besides: string[] = [],
): Promise<Balance> {
  const counters = [
    ...order.payments.map((payment) => counterOf("payment", order.id, payment.id)),
    ...order.lines.flatMap((line) => LINE_COUNTERS.map((kind) => counterOf(kind, order.id, line.id))),
  ];
  const [holdings, known] = await Promise.all([readHoldings(db, counters), withStatedRefunds(db, order)]);
  const others = holdings.filter(({ effectKey }) => !besides.includes(effectKey));
  return balanceOf(known, others);
}

/** Joins the provider's refunds with our ledger, so that each refund counts once, whoever knows of it. */
export function balanceOf(order: Order, holdings: Holding[]): Balance {
  const refunds = order.refunds.filter((refund) => refund.settlement !== "reversed");
  // Ours that has come back is owed again, though its reservation keeps the counter full until its run hears.
  const cameBack = (holding: Holding) =>
    order.refunds.some(
      ({ key, id, settlement }) =>
        settlement === "reversed" && key === holding.effectKey && id === holding.providerRef,
    );

  const totalOn = (counter: string, among: Holding[]) =>
    sum(among.map((holding) => (holding.counter === counter ? holding.amount : 0)));
  const standing = holdings.filter((holding) => !cameBack(holding));

  function account(
    kind: string,
    id: string,
    paid: number,
    kept: number,
    shareOf: (refund: ProviderRefund) => number,
  ): Account {
    const counter = counterOf(kind, order.id, id);
    const ours = standing.filter((holding) => holding.counter === counter);
    const unmatched = new Map(ours.map((holding) => [holding.effectKey, holding.amount]));
    let outside = 0;
    for (const refund of refunds) {
      // One that a person linked to our effect carries no key.
      const key = ours.find((holding) => holding.providerRef === refund.id)?.effectKey ?? refund.key ?? "";
      const held = unmatched.get(key) ?? 0;
      const matched = Math.min(held, shareOf(refund));
      unmatched.set(key, held - matched);
      outside += shareOf(refund) - matched;
    }
    const reserved = sum(ours.filter((holding) => holding.open).map((holding) => holding.amount));
    const refunded = outside + sum(ours.map((holding) => holding.amount)) - reserved;
    const remaining = Math.max(0, paid - refunded - reserved - kept);
    const held = totalOn(counter, holdings);
    return { id, counter, paid, refunded, reserved, kept, remaining, limit: paid - outside, held };
  }

  const payments = order.payments.map(({ id, amount, disputed }) => ({
    ...account("payment", id, amount, 0, (refund) => (refund.payment_id === id ? refund.amount : 0)),
    disputed,
  }));
  const isOurs = ({ key, id }: ProviderRefund) =>
    holdings.some(({ effectKey, providerRef }) => effectKey === key || providerRef === id);
  const lines = shareOrder(order).map((share) => {
    const { id, quantity } = share.line;
    const kept = totalOn(counterOf("kept", order.id, id), standing);
    return {
      ...account("line", id, paidFor(share, quantity), kept, (refund) =>
        refundedOf(share, refund, isOurs(refund)),
      ),
      shippingRefunded: totalOn(counterOf("shipping", order.id, id), standing),
    };
  });

  const paid = sum(order.payments.map((payment) => payment.amount));
  // A refund that names no payment of ours still came out of the order.
  const elsewhere = refunds.filter((refund) => !order.payments.some(({ id }) => id === refund.payment_id));
  const refunded =
    sum(payments.map((payment) => payment.refunded)) + sum(elsewhere.map((refund) => refund.amount));
  const reserved = sum(payments.map((payment) => payment.reserved));
  const kept = sum(lines.map((line) => line.kept));
  const remaining = Math.max(0, paid - refunded - reserved - kept);
  return { paid, refunded, reserved, kept, remaining, payments, lines };
}

/**
 * What a refund took from a line. Of our own, the ledger knows that better than a count of units does.
 * Another's units count at their whole value, rounded up, so that no crumb of them is left to be asked for.
 */
function refundedOf(share: LineShare, refund: ProviderRefund, isOurs: boolean): number {
  const { id, quantity } = share.line;
  const entries = refund.lines.filter((line) => line.id === id);
  const amount = sum(entries.map((line) => ("amount" in line ? line.amount : 0)));
  const units = isOurs ? 0 : sum(entries.map((line) => ("amount" in line ? 0 : line.quantity)));
  return amount + Math.ceil((paidFor(share, quantity) * units) / quantity);
}

/** The balance with each line cut down to its shipping. Whatever a line has paid back counts against that first. */
export function shippingBalance(order: Order, balance: Balance): Balance {
  const shares = shareOrder(order);
  const lines = balance.lines.map((line, index) => {
    const goods = Math.max(0, line.paid - (shares[index]?.shipping ?? 0));
    return { ...line, remaining: Math.max(0, line.remaining - goods), limit: line.limit - goods };
  });
  return { ...balance, lines };
}
