"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { withParams } from "../ui/address";
import { Progress } from "../ui/link";
import { ScreenHeader } from "../ui/screen-header";
import { Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { DemoStrip } from "./demo-strip";
import { workflowsQuery } from "./queries";
import { VersionPane } from "./version-pane";
import { VersionTable } from "./version-table";

export function WorkflowsScreen({ mayEdit, demo }: { mayEdit: boolean; demo: boolean }) {
  const { params } = useView();
  const query = useQuery({ ...workflowsQuery(params.workflow), placeholderData: keepPreviousData });
  const { data: list, isPlaceholderData } = query;
  const tabs = list?.workflows.map(({ name, title }) => ({
    label: title,
    href: withParams("/workflows", { workflow: name }),
    current: name === list.workflow,
  }));
  const version = Number((!isPlaceholderData && params.version) || list?.latest);

  return (
    <>
      <ScreenHeader title="Workflows">{tabs && <Tabs label="Workflows" tabs={tabs} />}</ScreenHeader>
      {isPlaceholderData && <Progress />}
      {!list && <Unloaded query={query} />}
      {list && (
        <>
          {demo && list.workflow === "refund" && <DemoStrip />}
          <VersionTable list={list} selected={version} />
          <VersionPane key={`${list.workflow} ${version}`} list={list} version={version} mayEdit={mayEdit} />
        </>
      )}
    </>
  );
}
