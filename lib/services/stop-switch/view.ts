import { countHeldRuns } from "@/lib/runtime/store/held";
import { authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";

const RECORDS_SHOWN = 100;

/** Every member of staff is told that money is stopped. */
export async function viewSwitch(app: App, staff: Staff) {
  const { workspaceId } = staff;
  const db = app.workspace(workspaceId);
  const may = { stop: can(staff, "money.stop"), release: can(staff, "money.resume") };
  const stop = await db.moneyStop.findFirst();
  if (!stop) return { may, stop: null };

  const [latest, nameOf] = await Promise.all([
    db.switchRecord.findFirst({ orderBy: { sequence: "desc" } }),
    nameActors(app, workspaceId, [stop.stoppedBy]),
  ]);
  const reason = latest?.kind === "explained" ? latest.reason : null;
  return { may, stop: { by: nameOf(stop.stoppedBy), at: stop.stoppedAt.toISOString(), reason } };
}
export type SwitchView = Awaited<ReturnType<typeof viewSwitch>>;

export async function countHeld(app: App, staff: Staff) {
  authorize(staff, "runs.read");
  return { held: await countHeldRuns(app.workspace(staff.workspaceId), staff.workspaceId) };
}
export type HeldCount = Awaited<ReturnType<typeof countHeld>>;

/** The latest stops and releases, newest first. */
export async function listSwitchRecords(app: App, staff: Staff) {
  authorize(staff, "policy.read");
  const { workspaceId } = staff;
  const rows = await app
    .workspace(workspaceId)
    .switchRecord.findMany({ orderBy: { sequence: "desc" }, take: RECORDS_SHOWN });
  const people = rows.map(({ by }) => by);
  const nameOf = await nameActors(app, workspaceId, people);
  return rows.map(({ sequence, kind, by, at, reason }) => ({
    sequence,
    kind,
    by: nameOf(by),
    at: at.toISOString(),
    reason,
  }));
}
export type SwitchRecords = Awaited<ReturnType<typeof listSwitchRecords>>;
