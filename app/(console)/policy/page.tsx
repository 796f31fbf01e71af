import { PolicyScreen } from "@/components/policy/policy-screen";
import { policyQuery, versionsQuery } from "@/components/policy/queries";
import { switchRecordsQuery } from "@/components/stop-switch/queries";
import { listPolicyVersions } from "@/lib/services/policy/history";
import { viewPolicy } from "@/lib/services/policy/view";
import { listSwitchRecords } from "@/lib/services/stop-switch/view";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Policy" };

export default function PolicyPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/policy", searchParams, async ({ app, staff, params, queries }) => {
    queries.setQueryData(policyQuery.queryKey, await viewPolicy(app, staff));
    if (params.tab === "history")
      queries.setQueryData(versionsQuery(params).queryKey, await listPolicyVersions(app, staff, params));
    if (params.tab === "switch")
      queries.setQueryData(switchRecordsQuery.queryKey, await listSwitchRecords(app, staff));
    return <PolicyScreen draftKey={`policy:${staff.workspaceId}:${staff.id}`} />;
  });
}
