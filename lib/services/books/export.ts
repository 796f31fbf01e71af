import { z } from "zod";
import { labelOfReason } from "@/lib/after-sales/books/reasons";
import { type Columns, csvDownload } from "@/lib/platform/csv-export";
import type { Payout } from "@/lib/platform/db/generated/client";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { type Selection, selectionOf } from "./movements";
import { asOf, type PayoutRow, readPayouts } from "./payouts";
import { findPeriod, MonthName, nameApprovers } from "./periods";
import type { Span } from "./spans";

const ROWS_PER_READ = 1000;

/** How a payout comes into the period. Each comes in one way only, so none is listed twice. */
type Entry = "opening" | "new" | "settled_earlier";
type Line = PayoutRow & { entry: Entry; isLate: boolean; providerRef: string | null };

function entriesOf(span: Span): [Entry, Selection][] {
  const { by, where } = selectionOf("returned", span);
  return [
    ["opening", selectionOf("opening", span)],
    ["new", selectionOf("new", span)],
    ["settled_earlier", { by, where: { ...where, settledAt: { lt: new Date(span.fromMs) } } }],
  ];
}

const part = (name: "goods" | "tax" | "shipping" | "fees" | "amount") => (line: Line) => ({
  amountMinor: line[name],
  currency: line.currency,
});
const amountIf = (applies: (line: Line) => unknown) => (line: Line) =>
  applies(line) ? part("amount")(line) : null;

function adjustmentOf({ entry, isLate, reversedOn }: Line): string | null {
  if (entry !== "new") return reversedOn && "Came back from an earlier month";
  return isLate ? "Confirmed late" : null;
}

/** For each currency, the last six columns add up to the report's figures. */
const COLUMNS: Columns<Line> = {
  Order: (line) => line.order,
  Reason: (line) => labelOfReason(line.reason),
  "Paid as": (line) => (line.storeCredit ? "Store credit" : "Refund"),
  "Approved by": (line) => line.approvedBy,
  "Accepted on": (line) => line.acceptedOn,
  "Settled on": (line) => line.settledOn,
  "Reversed on": (line) => line.reversedOn,
  Adjustment: adjustmentOf,
  "Provider reference": (line) => line.providerRef,
  Key: (line) => line.id,
  Currency: (line) => line.currency,
  Goods: part("goods"),
  Tax: part("tax"),
  Shipping: part("shipping"),
  "Fees kept": part("fees"),
  Amount: part("amount"),
  "Opening pending": amountIf(({ entry }) => entry === "opening"),
  New: amountIf(({ entry }) => entry === "new"),
  Settled: amountIf(({ entry, settledOn }) => entry !== "settled_earlier" && settledOn),
  "Reversed while pending": amountIf(({ settledOn, reversedOn }) => reversedOn && !settledOn),
  "Closing pending": amountIf(({ settledOn, reversedOn }) => !settledOn && !reversedOn),
  "Reversed after settling": amountIf(({ settledOn, reversedOn }) => reversedOn && settledOn),
};

/** A line for each payout that the month's figures count. */
export async function exportPeriod(app: App, staff: Staff, input: unknown): Promise<Response> {
  authorize(staff, "periods.read");
  const { month } = parseInput(z.object({ month: MonthName }), input);
  const db = app.workspace(staff.workspaceId);
  const { heading } = await findPeriod(app, staff.workspaceId, month);

  async function linesOf(entry: Entry, payouts: Payout[]): Promise<Line[]> {
    const lists = payouts.map(({ approvers }) => approvers);
    const nameOf = await nameApprovers(app, staff.workspaceId, lists);
    const where = { key: { in: payouts.map(({ effectKey }) => effectKey) } };
    const effects = await db.effect.findMany({ where, select: { key: true, providerRef: true } });
    const references = new Map(effects.map(({ key, providerRef }) => [key, providerRef]));
    return payouts.map((payout) => ({
      ...asOf(payout, heading, nameOf),
      entry,
      isLate: payout.openedAt.getTime() < heading.fromMs,
      providerRef: references.get(payout.effectKey) ?? null,
    }));
  }

  async function* pages() {
    for (const [entry, selection] of entriesOf(heading)) {
      let payouts = await readPayouts(db, selection, ROWS_PER_READ);
      while (payouts.length > 0) {
        yield await linesOf(entry, payouts);
        payouts = await readPayouts(db, selection, ROWS_PER_READ, payouts.at(-1));
      }
    }
  }
  return csvDownload(`refunds-${month}.csv`, COLUMNS, pages());
}
