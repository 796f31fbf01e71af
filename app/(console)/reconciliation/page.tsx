import { DeskScreen } from "@/components/desk/desk-screen";
import { outcomeQuery, outcomesQuery, stuckRunsQuery, tasksQuery } from "@/components/live/queries";
import { getOutcome } from "@/lib/services/desk/outcome";
import { listOutcomes } from "@/lib/services/desk/outcomes";
import { listStuckRuns } from "@/lib/services/desk/stuck-runs";
import { listTasks } from "@/lib/services/desk/tasks";
import { type SearchParams, screen } from "../screen";
import { readFirstStatements } from "./first-statements";
import { loadPeriods } from "./load-periods";

export const metadata = { title: "Reconciliation" };

export default function ReconciliationPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/reconciliation", searchParams, async ({ app, staff, params, queries }) => {
    if (params.tab === "runs") {
      queries.setQueryData(stuckRunsQuery(params).queryKey, await listStuckRuns(app, staff, params));
    } else if (params.tab === "tasks") {
      queries.setQueryData(tasksQuery(params).queryKey, await listTasks(app, staff, params));
    } else if (params.tab === "statements") {
      await readFirstStatements(app, staff, params, queries);
    } else if (params.tab === "periods") {
      await loadPeriods(app, staff, params, queries);
    } else {
      const page = await listOutcomes(app, staff, params);
      queries.setQueryData(outcomesQuery(params).queryKey, page);
      const key = params.id ?? page.rows[0]?.id;
      if (key) {
        const { queryKey } = outcomeQuery(key);
        await queries.prefetchQuery({ queryKey, queryFn: () => getOutcome(app, staff, key) });
      }
    }
    return <DeskScreen />;
  });
}
