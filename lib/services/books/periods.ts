import { z } from "zod";
import { hashValue } from "@/lib/core/hash";
import { authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { parseInput, ServiceError } from "../service-error";
import { compileReport, givesPause, Report } from "./report";
import { databaseNowMs, openMonths, QUIET_AFTER_MS } from "./spans";

export const MonthName = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, "Name a month such as 2027-03");

/** Only one is ever `ready`, because they close in order. */
export type PeriodState = "closed" | "ready" | "behind_another" | "under_way";

/** Every month of the books, and the one that is asked for: by default, the oldest that is still open. */
export async function findPeriod(app: App, workspaceId: string, month?: string) {
  const db = app.workspace(workspaceId);
  const [closed, first, timeZone, nowMs] = await Promise.all([
    db.period.findMany({ select: { month: true, endsAt: true, hash: true }, orderBy: { month: "asc" } }),
    db.payout.findFirst({ where: { acceptedAt: { not: null } }, orderBy: { acceptedAt: "asc" } }),
    app.timeZoneOf(workspaceId),
    databaseNowMs(db),
  ]);
  const last = closed.at(-1);
  const origin = last
    ? { closed: last.month, endedAtMs: last.endsAt.getTime() }
    : { firstEntryMs: first?.acceptedAt?.getTime() ?? nowMs };
  const open = openMonths(origin, timeZone, nowMs);
  const [oldest] = open;

  const months: { month: string; state: PeriodState }[] = closed.map(({ month }) => ({
    month,
    state: "closed",
  }));
  for (const one of open) {
    const hasEnded = nowMs >= one.untilMs + QUIET_AFTER_MS;
    const ended = one === oldest ? "ready" : "behind_another";
    months.push({ month: one.month, state: hasEnded ? ended : "under_way" });
  }
  const found = months.find((one) => one.month === (month ?? oldest.month));
  if (!found) throw new ServiceError("not_found", "The books have no such month.");

  const { state } = found;
  const span = open.find((one) => one.month === found.month);
  const previousHash = span === oldest ? (last?.hash ?? null) : null;
  if (span) return { months, state, heading: { ...span, timeZone, previousHash }, signed: null };
  const row = await db.period.findFirstOrThrow({ where: { month: found.month } });
  const report = Report.parse(row.report);
  return { months, state, heading: report, signed: { ...row, report } };
}

/** Closing is finance's. An admin stands in only where there is nobody in finance. */
export async function capacityToClose(app: App, staff: Staff): Promise<"finance" | "stand_in" | null> {
  if (can(staff, "periods.close")) return "finance";
  if (staff.role !== "admin") return null;
  const inFinance = await app.workspace(staff.workspaceId).membership.count({ where: { role: "finance" } });
  return inFinance === 0 ? "stand_in" : null;
}

/** A closed month is shown as it was signed, and is never worked out again. */
export async function viewPeriod(app: App, staff: Staff, input: unknown) {
  authorize(staff, "periods.read");
  const { month } = parseInput(z.object({ month: MonthName.optional() }), input);
  const { workspaceId } = staff;
  const { months, state, heading, signed } = await findPeriod(app, workspaceId, month);
  const report = signed?.report ?? (await compileReport(app, workspaceId, heading));
  const hash = hashValue(report);

  const approvers = report.byApprover.map((group) => group.approvers);
  const nameOf = await nameApprovers(app, workspaceId, [...approvers, signed?.signedBy ?? ""]);
  const shop = await app.db.workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  return {
    shop: shop.name,
    months,
    state,
    report,
    hash,
    givesPause: givesPause(report),
    approverNames: Object.fromEntries(approvers.map((group) => [group, nameOf(group)])),
    capacity: await capacityToClose(app, staff),
    signOff: signed && {
      by: nameOf(signed.signedBy),
      atMs: signed.signedAt.getTime(),
      standIn: signed.standIn,
      note: z
        .string()
        .nullable()
        .parse(JSON.parse(signed.note ?? "null")),
      hash: signed.hash,
      isIntact: signed.hash === hash,
    },
  };
}
export type PeriodView = Awaited<ReturnType<typeof viewPeriod>>;

/** For payouts' lists of approvers. */
export async function nameApprovers(app: App, workspaceId: string, lists: string[]) {
  const refs = new Set(lists.flatMap((list) => list.split(",")));
  const nameOf = await nameActors(app, workspaceId, [...refs]);
  return (list: string) => list.split(",").map(nameOf).join(" and ");
}
