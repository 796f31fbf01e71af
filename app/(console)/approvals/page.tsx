import { ApprovalsScreen } from "@/components/approvals/approvals-screen";
import { approvalCardQuery, approvalsQuery } from "@/components/live/queries";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { listApprovals } from "@/lib/services/approvals/list";
import { firstTabOf } from "@/lib/services/approvals/list-filter";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Approvals" };

export default function ApprovalsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/approvals", searchParams, async ({ app, staff, params, queries }) => {
    const page = await listApprovals(app, staff, params);
    queries.setQueryData(approvalsQuery(params).queryKey, page);

    const id = params.id ?? page.rows[0]?.id;
    if (id) {
      // A card that cannot be read says so in its own pane, beside a queue that still works.
      const { queryKey } = approvalCardQuery(id);
      await queries.prefetchQuery({ queryKey, queryFn: () => getApprovalCard(app, staff, id) });
    }
    return <ApprovalsScreen firstTab={firstTabOf(staff)} />;
  });
}
