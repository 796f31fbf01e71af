import type { QueryClient } from "@tanstack/react-query";
import { payoutsQuery, periodQuery } from "@/components/periods/queries";
import type { Params } from "@/components/ui/address";
import type { Staff } from "@/lib/services/actor";
import type { App } from "@/lib/services/app";
import { listPayouts } from "@/lib/services/books/payouts";
import { viewPeriod } from "@/lib/services/books/periods";

/** The first view of the Periods tab. */
export async function loadPeriods(
  app: App,
  staff: Staff,
  params: Params,
  queries: QueryClient,
): Promise<void> {
  if (params.show) queries.setQueryData(payoutsQuery(params).queryKey, await listPayouts(app, staff, params));
  else queries.setQueryData(periodQuery(params).queryKey, await viewPeriod(app, staff, params));
}
