import { runsAtStepsQuery, versionQuery, workflowsQuery } from "@/components/workflows/queries";
import { WorkflowsScreen } from "@/components/workflows/workflows-screen";
import { describeWorkspace } from "@/lib/services/accounts/workspace";
import { can } from "@/lib/services/actor";
import { listWorkflows } from "@/lib/services/workflows/list";
import { countRunsAtSteps, getVersion } from "@/lib/services/workflows/version";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Workflows" };

export default function WorkflowsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/workflows", searchParams, async ({ app, staff, params, queries }) => {
    const list = await listWorkflows(app, staff, params);
    const address = { workflow: list.workflow, version: Number(params.version ?? list.latest) };
    const [version, runsAtSteps, { demo }] = await Promise.all([
      getVersion(app, staff, address),
      countRunsAtSteps(app, staff, address),
      describeWorkspace(app, staff),
    ]);
    queries.setQueryData(workflowsQuery(params.workflow).queryKey, list);
    queries.setQueryData(versionQuery(address).queryKey, version);
    queries.setQueryData(runsAtStepsQuery(address).queryKey, runsAtSteps);
    return <WorkflowsScreen mayEdit={can(staff, "workflows.edit")} demo={demo} />;
  });
}
