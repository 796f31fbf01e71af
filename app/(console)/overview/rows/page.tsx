import { overviewRowsQuery } from "@/components/overview/queries";
import { RowsScreen } from "@/components/overview/rows-screen";
import { listOverviewRows } from "@/lib/services/overview/rows";
import { type SearchParams, screen } from "../../screen";

export const metadata = { title: "Overview" };

export default function OverviewRowsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/overview/rows", searchParams, async ({ app, staff, params, queries }) => {
    const page = await listOverviewRows(app, staff, params);
    queries.setQueryData(overviewRowsQuery(params).queryKey, page);
    return <RowsScreen />;
  });
}
