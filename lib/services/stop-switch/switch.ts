import { randomUUID } from "node:crypto";
import { z } from "zod";
import { saltedHash } from "@/lib/core/hash";
import { audit, lockStream } from "@/lib/platform/audit";
import type { Transaction } from "@/lib/platform/db/client";
import { wakeWorkers } from "@/lib/runtime/store/connection";
import { wakeHeldRuns } from "@/lib/runtime/store/held";
import { topics } from "@/lib/runtime/topics";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { Note } from "../note";
import { parseInput, ServiceError } from "../service-error";

/** `stoppedAt` names the stop that the person saw, so that their words or their release reach no later one. */
const AboutStop = z.strictObject({ stoppedAt: z.iso.datetime(), reason: Note });
export type AboutStop = z.infer<typeof AboutStop>;

export type SwitchRecordKind = "stopped" | "explained" | "released";

/** Asks for nothing, since it is for emergencies. Why is said afterwards. Stopping twice changes nothing. */
export async function stopMoney(app: App, staff: Staff): Promise<void> {
  authorize(staff, "money.stop");
  await atSwitch(app, staff, async (tx) => {
    if (await tx.moneyStop.findFirst()) return;
    const stoppedAt = await record(tx, staff, "stopped", "");
    await tx.moneyStop.create({
      data: { workspaceId: staff.workspaceId, stoppedBy: actorRef(staff), stoppedAt },
    });
  });
}

export async function explainStop(app: App, staff: Staff, input: unknown): Promise<void> {
  authorize(staff, "money.stop");
  const { stoppedAt, reason } = parseInput(AboutStop, input);
  await atSwitch(app, staff, async (tx) => {
    await requireStop(tx, stoppedAt);
    await record(tx, staff, "explained", reason);
  });
}

export async function releaseMoney(app: App, staff: Staff, input: unknown): Promise<void> {
  authorize(staff, "money.resume");
  const { stoppedAt, reason } = parseInput(AboutStop, input);
  await atSwitch(app, staff, async (tx) => {
    await requireStop(tx, stoppedAt);
    await tx.moneyStop.deleteMany();
    await wakeHeldRuns(tx, staff.workspaceId);
    await record(tx, staff, "released", reason);
  });
  wakeWorkers(app);
}

async function atSwitch(app: App, { workspaceId }: Staff, change: (tx: Transaction) => Promise<void>) {
  await app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    await change(tx);
  });
  app.notifier.now([topics.policy(workspaceId)]);
}

async function requireStop(tx: Transaction, stoppedAt: string): Promise<void> {
  const stop = await tx.moneyStop.findFirst();
  if (!stop) throw new ServiceError("conflict", "Money has been released already.");
  if (stop.stoppedAt.getTime() !== Date.parse(stoppedAt))
    throw new ServiceError("conflict", "Money has been released and stopped again since you looked.");
}

async function record(tx: Transaction, staff: Staff, kind: SwitchRecordKind, reason: string): Promise<Date> {
  const { workspaceId } = staff;
  const by = actorRef(staff);
  const salt = randomUUID();
  const data = { by, reasonHash: reason ? saltedHash(reason, salt) : null };
  const { sequence, at } = await audit(tx, workspaceId, { type: `stop_switch.${kind}`, data });
  await tx.switchRecord.create({ data: { workspaceId, sequence, kind, by, at, reason, salt } });
  return at;
}
