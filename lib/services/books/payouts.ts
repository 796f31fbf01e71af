import { z } from "zod";
import { dayAt } from "@/lib/core/days";
import { Identifier } from "@/lib/core/identifier";
import { Currency } from "@/lib/core/money";
import type { Payout } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { noSuchPage, pageOf, ROWS_PER_PAGE } from "../desk/page";
import { invalidFields, parseInput } from "../service-error";
import { Movement, type Selection, selectionOf } from "./movements";
import { findPeriod, MonthName, nameApprovers } from "./periods";
import { daysOf, type Span } from "./spans";
import { totalsOf } from "./totals";

/** Oldest first, from after a given one. */
export function readPayouts(db: WorkspaceDatabase, { where, by }: Selection, take: number, after?: Payout) {
  const at = after?.[by];
  const beyond = at
    ? [{ [by]: { gte: at } }, { OR: [{ [by]: { gt: at } }, { effectKey: { gt: after.effectKey } }] }]
    : [];
  return db.payout.findMany({
    where: { AND: [where, ...beyond] },
    orderBy: [{ [by]: "asc" }, { effectKey: "asc" }],
    take,
  });
}

/** A payout as it stood when the period ended. Later news belongs to a later period. */
export function asOf(
  payout: Payout,
  period: Span & { timeZone: string },
  nameOf: (approvers: string) => string,
) {
  const dayOf = (moment: Date | null) =>
    moment && moment.getTime() < period.untilMs ? dayAt(moment.getTime(), period.timeZone) : null;
  return {
    id: payout.effectKey,
    runId: payout.runId,
    order: payout.orderId,
    reason: payout.reason,
    storeCredit: payout.storeCredit,
    currency: payout.currency,
    amount: Number(payout.amountMinor),
    goods: Number(payout.amountMinor + payout.feesMinor - payout.taxMinor - payout.shippingMinor),
    tax: Number(payout.taxMinor),
    shipping: Number(payout.shippingMinor),
    fees: Number(payout.feesMinor),
    approvedBy: nameOf(payout.approvers),
    acceptedOn: dayOf(payout.acceptedAt),
    settledOn: dayOf(payout.settledAt),
    reversedOn: dayOf(payout.reversedAt),
  };
}
export type PayoutRow = ReturnType<typeof asOf>;

const Filters = z.object({
  month: MonthName.optional(),
  show: Movement,
  currency: Currency.optional(),
  approvers: Identifier.optional(),
  day: z.iso.date().optional(),
  after: Identifier.optional(),
});

/** The rows behind one figure of a period, and what all their pages come to. */
export async function listPayouts(app: App, staff: Staff, input: unknown) {
  authorize(staff, "periods.read");
  const { month, show, currency, approvers, day, after } = parseInput(Filters, input);
  const db = app.workspace(staff.workspaceId);
  const { heading } = await findPeriod(app, staff.workspaceId, month);
  const span = day ? daysOf(heading, heading.timeZone).find((one) => one.day === day) : heading;
  if (!span) throw invalidFields([{ field: "day", message: "Is not in this month" }]);
  const last = after ? await db.payout.findFirst({ where: { effectKey: after } }) : undefined;
  if (last === null) throw noSuchPage();

  const { by, where: ofMovement } = selectionOf(show, span);
  const where = { ...ofMovement, currency, approvers };
  const [payouts, totals] = await Promise.all([
    readPayouts(db, { by, where }, ROWS_PER_PAGE + 1, last),
    totalsOf(db, where),
  ]);
  const lists = payouts.map((payout) => payout.approvers);
  const nameOf = await nameApprovers(app, staff.workspaceId, lists);
  return {
    month: heading.month,
    show,
    totals,
    ...pageOf(payouts.map((payout) => asOf(payout, heading, nameOf))),
  };
}
export type PayoutPage = Awaited<ReturnType<typeof listPayouts>>;
