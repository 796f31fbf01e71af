import type { Movement } from "@/lib/services/books/movements";
import type { PayoutPage } from "@/lib/services/books/payouts";
import type { PeriodView } from "@/lib/services/books/periods";
import { live } from "../live/queries";
import { type Params, withParams } from "../ui/address";

export function periodQuery({ month }: Params) {
  return live<PeriodView>(["books"], "periods", { month });
}

export function payoutsQuery({ month, show, currency, approvers, day, after }: Params) {
  return live<PayoutPage>(["books"], "periods/rows", { month, show, currency, approvers, day, after });
}

export type Figure = { show: Movement; currency?: string; approvers?: string; day?: string };

/** A month's report, or the rows behind one of its figures. */
export function periodAddress(month: string, figure?: Figure): string {
  return withParams("/reconciliation", { tab: "periods", month, ...figure });
}
