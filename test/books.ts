import { randomUUID } from "node:crypto";
import { saveTimeZone } from "@/lib/services/books/time-zone";
import { openDemo } from "./harness";

const dateOf = (moment) => (moment === undefined || moment === null ? null : new Date(moment));

/** The demo, for tests of what is read from the books. No test can wait a month, so these write its past. */
export async function openBooks(options = {}) {
  const t = await openDemo({ worker: false, ...options });
  const db = t.app.workspace(t.workspaceId);

  const payoutRow = ({
    accepted,
    opened = accepted,
    requested = opened,
    settled,
    reversed,
    amount,
    ...fields
  }) => ({
    effectKey: randomUUID(),
    runId: randomUUID(),
    orderId: "#1",
    reason: "damaged",
    storeCredit: false,
    currency: "USD",
    amountMinor: amount,
    taxMinor: 0,
    shippingMinor: 0,
    feesMinor: 0,
    approvers: "policy",
    requestedAt: dateOf(requested),
    openedAt: dateOf(opened),
    acceptedAt: dateOf(accepted),
    settledAt: dateOf(settled),
    reversedAt: dateOf(reversed),
    ...fields,
  });

  return {
    ...t,
    db,
    book: (...payouts) => db.payout.createMany({ data: payouts.map(payoutRow) }),
    setTimeZone: (time_zone: string) => saveTimeZone(t.app, t.staff.admin, { time_zone }),
  };
}

export async function allRows(read: (after?: string) => Promise<{ rows; next: string | null }>) {
  let page = await read();
  const rows = [...page.rows];
  while (page.next) {
    page = await read(page.next);
    rows.push(...page.rows);
  }
  return rows;
}
