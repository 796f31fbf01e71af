import { z } from "zod";
import { IMPORT_DAYS } from "@/lib/after-sales/backtest/choices";
import { DAY_MS } from "@/lib/after-sales/policy";
import { jsonText } from "@/lib/core/json-text";
import { audit, lockStream } from "@/lib/platform/audit";
import { topics } from "@/lib/runtime/topics";
import { actorRef, authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { openProviderList } from "../connectors/provider-list";
import { ServiceError } from "../service-error";

export const NOT_OFFERED = "The shop’s connector does not list refunded orders.";

/** Asks a worker to read the shop's recent refunds. While one import is under way, asking again changes nothing. */
export async function startImport(app: App, staff: Staff): Promise<void> {
  authorize(staff, "policy.edit");
  const { workspaceId } = staff;
  if (!(await openProviderList(app, workspaceId, "list_refunded_orders")))
    throw new ServiceError("conflict", NOT_OFFERED);

  await app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    if (await tx.historyImport.count({ where: { dueAt: { not: null } } })) return;
    const data = { by: actorRef(staff), days: IMPORT_DAYS };
    const { at } = await audit(tx, workspaceId, { type: "history.import_started", data });
    const fromAt = new Date(at.getTime() - IMPORT_DAYS * DAY_MS);
    const fresh = { fromAt, reachedAt: fromAt, untilAt: at, dueAt: fromAt, added: 0, ours: 0, problem: null };
    await tx.historyImport.upsert({
      where: { workspaceId },
      create: { workspaceId, ...fresh },
      update: fresh,
    });
  });
  app.notifier.now([topics.policy(workspaceId)]);
}

export async function viewImport(app: App, staff: Staff) {
  authorize(staff, "policy.read");
  const db = app.workspace(staff.workspaceId);
  const [list, latest, refunds] = await Promise.all([
    openProviderList(app, staff.workspaceId, "list_refunded_orders"),
    db.historyImport.findFirst(),
    db.importedRefund.count(),
  ]);
  return {
    isOffered: list !== null,
    mayImport: can(staff, "policy.edit"),
    /** Of all imports together. */
    refunds,
    latest: latest && {
      startedAt: latest.untilAt.toISOString(),
      isUnderWay: latest.dueAt !== null,
      daysRead: Math.floor((latest.reachedAt.getTime() - latest.fromAt.getTime()) / DAY_MS),
      added: latest.added,
      ours: latest.ours,
      problem: jsonText(z.string()).nullable().parse(latest.problem),
    },
  };
}
export type ImportView = Awaited<ReturnType<typeof viewImport>>;
