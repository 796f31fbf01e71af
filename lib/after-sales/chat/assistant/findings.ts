import { z } from "zod";
import { ok, type Result } from "@/lib/core/failure";
import { formatMoney, sum, toMajorUnits } from "@/lib/core/money";
import { ACTION_NAMES, type ActionName } from "../../actions";
import type { Order, ProviderRefund, Stage } from "../../order";
import { Content, Source } from "../messages";
import { PROGRESS } from "./truth/language";

/** What a tool's result establishes, kept beside its text. Text can quote anyone, so nothing is read back from it. */
export const Found = z.object({
  sources: z.array(Source),
  /** The orders that it was asked about. */
  focus: z.array(z.string()),
  deeds: z.array(
    z.object({
      action: z.enum(ACTION_NAMES),
      orderId: z.string().nullable(),
      progress: z.enum(PROGRESS),
      paid: z.array(z.number()),
    }),
  ),
  amounts: z.array(z.number()),
  links: z.array(z.string()),
  /** A message with a card, which follows the answer. */
  shows: Content.optional(),
});
export type Found = z.infer<typeof Found>;

export function foundIn(kept: unknown[]): Found[] {
  return kept.flatMap((one) => Found.safeParse(one).data ?? []);
}

const LED_TO_STAGE: Partial<Record<Stage, ActionName>> = {
  cancelled: "cancel",
  items_changed: "change_items",
  returning: "return",
  exchanging: "exchange",
};

export function inMajorUnits(amountMinor: number, currency: string): number {
  return Math.abs(Number(toMajorUnits(amountMinor, currency)));
}

/** Collects what a result establishes while its text is written. */
export class Findings {
  readonly found: Found;

  constructor(...sources: Source[]) {
    this.found = { sources, focus: [], deeds: [], amounts: [], links: [] };
  }

  /** Formats an amount, which the model may then repeat. */
  money(amountMinor: number, currency: string): string {
    this.found.amounts.push(inMajorUnits(amountMinor, currency));
    return formatMoney(amountMinor, currency);
  }

  show(content: Result<Content>): void {
    if (content.kind === "ok" && content.value.card) this.found.shows = content.value;
  }

  sawOrder({ id, stage, refunds }: Order): void {
    const action = stage && LED_TO_STAGE[stage];
    if (action) this.found.deeds.push({ action, orderId: id, progress: "done", paid: [] });
    this.sawRefunds(refunds);
  }

  sawRefunds(refunds: ProviderRefund[]): void {
    const standing = refunds.filter(({ settlement }) => settlement !== "reversed");
    const [first] = standing;
    if (!first) return;
    const amounts = standing.map(({ amount }) => amount);
    const paid = [...amounts, sum(amounts)].map((amount) => inMajorUnits(amount, first.currency));
    this.found.deeds.push({ action: "refund", orderId: first.order_id, progress: "done", paid });
    this.found.amounts.push(...paid);
  }

  /** The first line is all that stays of it once it is old. */
  result(...lines: (string | false | null | undefined)[]) {
    return ok({ text: lines.filter(Boolean).join("\n"), keep: this.found });
  }
}
