import { ok, type Result } from "@/lib/core/failure";
import { allocate, sum } from "@/lib/core/money";
import type { BookEntry, Plan } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { readHoldings } from "@/lib/runtime/ledger";
import { STORE_CREDIT } from "../account";
import type { Balance } from "../balance";
import type { LineAmount, Order } from "../order";
import { type LineFees, totalFees } from "../policy/withholding";
import { refundableLines } from "../price-refund";
import type { Reason } from "../refund/reason";
import {
  addParts,
  fitParts,
  inProportion,
  lessParts,
  NO_PARTS,
  type Parts,
  partsOfLine,
  partsOfOrder,
} from "./parts";
import type { PayoutReason } from "./reasons";

export type Refund = {
  order: Order;
  balance: Balance;
  args: {
    lines: LineAmount[];
    reason: Reason;
    shipping_only?: true;
    destination?: string;
    set_aside_by?: string;
    /** What the shop keeps, on top of what the effects pay. */
    fees?: LineFees[];
  };
  /** The action that pays it at once. */
  action?: string;
};

const REASONS_OF_ACTIONS: Record<string, PayoutReason> = {
  cancel: "cancelled",
  exchange: "exchanged",
  change_items: "items_changed",
  change_payment: "payment_moved",
};

/** After these the order itself shows what is charged now, so they take nothing from it. */
const REPRICING: PayoutReason[] = ["items_changed", "payment_moved"];

/** A refund's plan, with what the books are to say of each effect. An order's first refund reads nothing more. */
export async function itemise(
  db: WorkspaceDatabase,
  plan: Result<Plan>,
  refund: Refund,
): Promise<Result<Plan>> {
  if (plan.kind === "failed") return plan;
  const amounts = plan.value.effects.map(({ money }) => money?.amountMinor ?? 0);
  const entries = entriesOf(refund, await reasonOf(db, refund), await bookedEarlier(db, refund), amounts);
  const effects: Plan["effects"] = [...plan.value.effects];
  for (const [index, effect] of effects.entries()) effects[index] = { ...effect, entry: entries[index] };
  return ok({ ...plan.value, effects });
}

/** One entry for each payment's amount. Together they are exactly the refund's tax, shipping and fees. */
export function entriesOf(
  refund: Refund,
  reason: PayoutReason,
  earlier: Parts,
  amounts: number[],
): BookEntry[] {
  const { order, args } = refund;
  const fees = totalFees(args.fees);
  const feeShares = allocate(fees, amounts);
  let left = partsOfRefund(refund, reason, earlier, sum(amounts) + fees);
  return amounts.map((amount, index) => {
    const kept = feeShares[index] ?? 0;
    const parts = inProportion(amount + kept, left);
    left = lessParts(left, parts);
    const storeCredit = args.destination === STORE_CREDIT;
    return { orderId: order.id, reason, storeCredit, tax: parts.tax, shipping: parts.shipping, fees: kept };
  });
}

/** However an order is paid back, the tax and shipping in the books come to what it charged, and never to more. */
function partsOfRefund(refund: Refund, reason: PayoutReason, earlier: Parts, value: number): Parts {
  // The same sum is charged again by another method, so no tax or shipping goes back.
  if (reason === "payment_moved") return { ...NO_PARTS, goods: value };
  const room = lessParts(partsOfOrder(refund.order), earlier);
  if (refund.args.shipping_only) return fitParts(value, { ...NO_PARTS, shipping: value }, room);
  const wanted = refund.args.lines.length > 0 ? partsOfLines(refund) : room;
  const isPriceDifference = reason === "exchanged" || reason === "items_changed";
  return fitParts(value, wanted, isPriceDifference ? { ...room, shipping: 0 } : room);
}

function partsOfLines({ order, balance, args }: Refund): Parts {
  return refundableLines(order, balance)
    .map(({ share, spent }) => {
      const { id } = share.line;
      const taken = (args.lines.find((line) => line.id === id)?.amount ?? 0) + totalFees(args.fees, id);
      return lessParts(partsOfLine(share, spent + taken), partsOfLine(share, spent));
    })
    .reduce(addParts, NO_PARTS);
}

async function reasonOf(db: WorkspaceDatabase, { args, action }: Refund): Promise<PayoutReason> {
  const key = args.set_aside_by;
  const opening = key ? await db.effect.findFirst({ where: { key }, select: { tool: true } }) : null;
  return REASONS_OF_ACTIONS[action ?? opening?.tool ?? ""] ?? args.reason;
}

async function bookedEarlier(db: WorkspaceDatabase, { balance }: Refund): Promise<Parts> {
  if (balance.remaining === balance.paid) return NO_PARTS;
  const counters = balance.payments.map(({ counter }) => counter);
  const keys = (await readHoldings(db, counters)).map(({ effectKey }) => effectKey);
  const payouts = await db.payout.findMany({
    where: { effectKey: { in: keys }, reason: { notIn: REPRICING } },
  });
  return payouts
    .map(({ amountMinor, feesMinor, taxMinor, shippingMinor }) => ({
      goods: Number(amountMinor + feesMinor - taxMinor - shippingMinor),
      tax: Number(taxMinor),
      shipping: Number(shippingMinor),
    }))
    .reduce(addParts, NO_PARTS);
}
