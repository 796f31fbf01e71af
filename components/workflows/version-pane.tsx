import { useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import type { WorkflowList } from "@/lib/services/workflows/list";
import { LoadingState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { GraphView } from "./graph-view";
import { MoveDialog } from "./move/move-dialog";
import { runsAtStepsQuery, versionQuery } from "./queries";
import { StepList } from "./step-list";

const loading = () => <LoadingState />;
const DraftEditor = dynamic(async () => (await import("./editor/draft-editor")).DraftEditor, {
  ssr: false,
  loading,
});
const CodeField = dynamic(async () => (await import("../editor/code-field")).CodeField, {
  ssr: false,
  loading,
});

type Props = { list: WorkflowList; version: number; mayEdit: boolean };

export function VersionPane({ list, version, mayEdit }: Props) {
  const { params, addressWith } = useView();
  const address = { workflow: list.workflow, version };
  const query = useQuery(versionQuery(address));
  const positions = useQuery(runsAtStepsQuery(address)).data ?? [];
  const runsAt = new Map(positions.map(({ step, runs }) => [step, runs]));

  const tab = params.tab === "steps" || params.tab === "json" ? params.tab : undefined;
  const tabs = [
    { label: "Graph", name: undefined },
    { label: "Steps", name: "steps" },
    { label: mayEdit ? "Edit JSON" : "JSON", name: "json" },
  ].map(({ label, name }) => ({ label, href: addressWith({ tab: name }), current: name === tab }));
  const { data } = query;

  return (
    <section aria-labelledby="version" className="space-y-3 px-4 pt-3 pb-6 md:px-5">
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
        <h2 id="version" className="font-semibold text-[15px]">
          Version {version}
        </h2>
        <Tabs label="Views of the version" tabs={tabs} />
        {data && mayEdit && version !== list.latest && (
          <MoveDialog list={list} from={version} source={data.document} runsAt={runsAt} />
        )}
      </div>
      {!data && <Unloaded query={query} />}
      {data && !tab && <GraphView document={data.document} runsAt={runsAt} />}
      {data && tab === "steps" && <StepList document={data.document} runsAt={runsAt} />}
      {data && tab === "json" && mayEdit && (
        <DraftEditor list={list} version={version} published={data.text} />
      )}
      {data && tab === "json" && !mayEdit && (
        <CodeField label="Workflow JSON" language="json" text={data.text} />
      )}
    </section>
  );
}
