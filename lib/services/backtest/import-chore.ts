import { v5 as derivedId } from "uuid";
import { byRequest, factsBehind } from "@/lib/after-sales/backtest/shop-history";
import { counterOf } from "@/lib/after-sales/balance";
import type { Order, ProviderRefund } from "@/lib/after-sales/order";
import { sum } from "@/lib/core/money";
import type { HistoryImport } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { readHoldings } from "@/lib/runtime/ledger";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";
import { isWithin, openProviderList, type Span } from "../connectors/provider-list";
import { isServiceError, ServiceError } from "../service-error";
import { NOT_OFFERED } from "./import";

/** Renewed with each window that is read. If it runs out, two workers may read one window, and only one stores it. */
const HOLD_MS = 60_000;

/** Takes each import that is due, and carries it to its end. */
export async function importHistories(app: App, stopping: AbortSignal): Promise<void> {
  const now = new Date(app.clock.nowMs());
  const taken = await app.db.historyImport.updateManyAndReturn({
    where: { dueAt: { lte: now } },
    data: { dueAt: heldUntil(app) },
  });
  await Promise.all(taken.map((job) => carryOut(app, job, stopping)));
}

function heldUntil(app: App): Date {
  return new Date(app.clock.nowMs() + HOLD_MS);
}

async function carryOut(app: App, job: HistoryImport, stopping: AbortSignal): Promise<void> {
  const { workspaceId, untilAt } = job;
  const leave = (data: { dueAt: Date | null; problem?: string }) =>
    app.workspace(workspaceId).historyImport.updateMany({ where: { untilAt, dueAt: { not: null } }, data });
  try {
    const list = await openProviderList(app, workspaceId, "list_refunded_orders");
    if (!list) throw new ServiceError("conflict", NOT_OFFERED);
    const span = { fromMs: job.reachedAt.getTime(), toMs: untilAt.getTime() };
    for await (const { records, ...window } of list.windows(span, stopping)) {
      if (!(await storeWindow(app, job, window, records))) return;
      app.notifier.now([topics.policy(workspaceId)]);
    }
    await leave({ dueAt: null });
  } catch (error) {
    if (stopping.aborted) await leave({ dueAt: job.fromAt });
    else if (isServiceError(error)) await leave({ dueAt: null, problem: JSON.stringify(error.message) });
    else throw error;
  }
  app.notifier.now([topics.policy(workspaceId)]);
}

/** False if another worker has got there first. */
async function storeWindow(app: App, { workspaceId, untilAt }: HistoryImport, window: Span, orders: Order[]) {
  const db = app.workspace(workspaceId);
  const isOurs = await recogniseOurs(db, orders);
  const refundsOf = (order: Order) => order.refunds.filter(({ created_at }) => isWithin(window, created_at));
  const ours = sum(orders.map((order) => byRequest(refundsOf(order).filter(isOurs)).size));
  const theirs = orders.flatMap((order) =>
    [...byRequest(refundsOf(order).filter((refund) => !isOurs(refund)))].map(([atMs, refunds]) => ({
      workspaceId,
      id: derivedId(JSON.stringify([order.id, atMs]), workspaceId),
      at: new Date(atMs),
      facts: JSON.stringify(factsBehind(order, atMs, refunds)),
    })),
  );

  return db.$transaction(async (tx) => {
    const moved = await tx.historyImport.updateMany({
      where: { untilAt, reachedAt: new Date(window.fromMs), dueAt: { not: null } },
      data: { reachedAt: new Date(window.toMs), dueAt: heldUntil(app) },
    });
    if (moved.count === 0) return false;
    const { count } = await tx.importedRefund.createMany({ data: theirs, skipDuplicates: true });
    const data = { added: { increment: count }, ours: { increment: ours } };
    await tx.historyImport.updateMany({ data });
    return true;
  });
}

/** A refund is ours if the ledger has its key or its id, or still waits to hear of one like it on that payment. */
async function recogniseOurs(db: WorkspaceDatabase, orders: Order[]) {
  const refunds = orders.flatMap((order) => order.refunds);
  const paymentOf = (refund: ProviderRefund) => counterOf("payment", refund.order_id, refund.payment_id);
  // Read first: an effect that is answered between the two reads is then found by both, and not by neither.
  const unanswered = (await readHoldings(db, refunds.map(paymentOf))).filter(({ open }) => open);
  const effects = await db.effect.findMany({
    where: {
      amountMinor: { not: null },
      OR: [
        { key: { in: refunds.flatMap(({ key }) => key ?? []) } },
        { providerRef: { in: refunds.map(({ id }) => id) } },
      ],
    },
    select: { key: true, providerRef: true },
  });
  const keys = new Set(effects.map(({ key }) => key));
  const ids = new Set(effects.map(({ providerRef }) => providerRef));
  return (refund: ProviderRefund) =>
    keys.has(refund.key ?? "") ||
    ids.has(refund.id) ||
    unanswered.some(({ counter, amount }) => counter === paymentOf(refund) && amount === refund.amount);
}
