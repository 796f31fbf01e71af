import type { UrgentCounts } from "@/lib/services/overview/attention";
import type { Overview } from "@/lib/services/overview/overview";
import type { OverviewRows } from "@/lib/services/overview/rows";
import { live } from "../live/queries";
import { type Params, withParams } from "../ui/address";

export const urgentQuery = live<UrgentCounts>(["approvals", "books"], "overview/attention");

// These two follow no topic, or a busy shop would add up its day several times a second. The slow poll renews them.

export function overviewQuery({ range, currency }: Params) {
  return live<Overview>([], "overview", { range, currency });
}

export function overviewRowsQuery({ show, range, day, kind, currency, by, after }: Params) {
  return live<OverviewRows>([], "overview/rows", { show, range, day, kind, currency, by, after });
}

type Filters = Omit<Partial<OverviewRows["filters"]>, "range">;

/** Where the rows behind one of an overview's figures are listed. */
export function rowsAddress({ range }: Overview, filters: Filters): string {
  return withParams("/overview/rows", { ...filters, range });
}
