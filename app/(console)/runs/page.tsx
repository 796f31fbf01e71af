import { runsQuery } from "@/components/live/queries";
import { RunsScreen } from "@/components/runs/runs-screen";
import { describeWorkspace } from "@/lib/services/accounts/workspace";
import { listRuns } from "@/lib/services/runs/list";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Runs" };

export default function RunsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/runs", searchParams, async ({ app, staff, params, queries }) => {
    queries.setQueryData(runsQuery(params).queryKey, await listRuns(app, staff, params));
    const { demo } = await describeWorkspace(app, staff);
    return <RunsScreen demo={demo} />;
  });
}
