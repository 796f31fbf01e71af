import type { QueryClient } from "@tanstack/react-query";
import { linesQuery, summaryQuery } from "@/components/statements/queries";
import type { Params } from "@/components/ui/address";
import type { Staff } from "@/lib/services/actor";
import type { App } from "@/lib/services/app";
import { listLines } from "@/lib/services/statements/lines";
import { summariseStatements } from "@/lib/services/statements/summary";

export async function readFirstStatements(app: App, staff: Staff, params: Params, queries: QueryClient) {
  const [summary, lines] = await Promise.all([
    summariseStatements(app, staff, params),
    listLines(app, staff, params),
  ]);
  queries.setQueryData(summaryQuery(params).queryKey, summary);
  queries.setQueryData(linesQuery(params).queryKey, lines);
}
