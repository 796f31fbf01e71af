import { OverviewScreen } from "@/components/overview/overview-screen";
import { overviewQuery, urgentQuery } from "@/components/overview/queries";
import { countUrgent } from "@/lib/services/overview/attention";
import { viewOverview } from "@/lib/services/overview/overview";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Overview" };

export default function OverviewPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/overview", searchParams, async ({ app, staff, params, queries }) => {
    const [overview, urgent] = await Promise.all([viewOverview(app, staff, params), countUrgent(app, staff)]);
    queries.setQueryData(overviewQuery(params).queryKey, overview);
    queries.setQueryData(urgentQuery.queryKey, urgent);
    return <OverviewScreen />;
  });
}
