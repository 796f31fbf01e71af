import type { z } from "zod";
import { readBalance } from "@/lib/after-sales/balance";
import type { Order } from "@/lib/after-sales/order";
import type { RefundApproval } from "@/lib/after-sales/refund/outputs";
import { WORDING } from "@/lib/after-sales/wording";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { moneyOf } from "@/lib/runtime/ledger";
import { RUN_ROW, toRunRow } from "../runs/row";

const MOST_LISTED = 10;

type RunKey = { workspaceId: string; id: string };

/** What someone who is asked to pay a refund needs to know. Balance and history are as they stand now. */
export async function readRefundFacts(
  db: WorkspaceDatabase,
  run: RunKey,
  { args, facts: { order }, grounds }: z.infer<typeof RefundApproval>,
) {
  const [{ paid, refunded, reserved, kept, remaining }, otherRefunds, openRequests] = await Promise.all([
    readBalance(db, order),
    readOtherRefunds(db, run, order),
    readOpenRequests(db, run, order),
  ]);
  return {
    quote: grounds.quote,
    order: {
      discount: order.discount,
      deliveredAt: order.delivered_at,
      paidWith: order.payments.map((payment) => payment.method),
    },
    balance: { paid, refunded, reserved, kept, remaining },
    asStoreCredit: args.destination !== undefined,
    shippingOnly: args.shipping_only === true,
    words: grounds.words,
    otherRefunds,
    openRequests,
    reading: {
      by: grounds.by,
      summary: grounds.proposal.summary,
      clear: grounds.proposal.clear,
      reason: WORDING.en.reasons[args.reason],
    },
  };
}
export type RefundFacts = Awaited<ReturnType<typeof readRefundFacts>>;

/** Ours on any of the customer's orders, and those made at the shop on this one. Newest first. */
async function readOtherRefunds(db: WorkspaceDatabase, { workspaceId, id }: RunKey, order: Order) {
  const effects = await db.effect.findMany({
    where: {
      run: { workspaceId, customerId: order.customer.id, id: { not: id } },
      amountMinor: { not: null },
      status: { not: "FAILED" },
    },
    include: { run: { select: { reference: true } } },
    orderBy: { createdAt: "desc" },
    take: MOST_LISTED + 1,
  });
  const ours = effects.map((effect) => ({
    id: effect.key,
    runId: effect.runId,
    order: effect.run.reference,
    money: moneyOf(effect),
    status: effect.status,
    settlement: effect.settlement,
    at: effect.createdAt.toISOString(),
  }));

  const keys = order.refunds.flatMap((refund) => refund.key ?? []);
  const known = await db.effect.findMany({ where: { key: { in: keys } }, select: { key: true } });
  const outside = order.refunds
    .filter((refund) => !known.some(({ key }) => key === refund.key))
    .map((refund) => ({
      id: refund.id,
      runId: null,
      order: order.id,
      money: { amountMinor: refund.amount, currency: refund.currency },
      status: "SUCCEEDED" as const,
      settlement: refund.settlement,
      at: new Date(refund.created_at).toISOString(),
    }));

  const all = [...ours, ...outside].toSorted((a, b) => b.at.localeCompare(a.at));
  return { rows: all.slice(0, MOST_LISTED), more: all.length > MOST_LISTED };
}

/** Requests that may yet take from the same order. One that has opened a payment is in the balance already. */
async function readOpenRequests(db: WorkspaceDatabase, { id }: RunKey, order: Order) {
  const runs = await db.run.findMany({
    where: {
      id: { not: id },
      reference: order.id,
      customerId: order.customer.id,
      standing: { in: ["working", "waiting", "needs_human"] },
      effects: { none: { amountMinor: { not: null } } },
    },
    select: RUN_ROW,
    orderBy: { id: "asc" },
    take: MOST_LISTED,
  });
  return runs.map(toRunRow);
}
