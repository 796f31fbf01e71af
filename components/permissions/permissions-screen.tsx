"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Progress } from "../ui/link";
import { ScreenHeader } from "../ui/screen-header";
import { Unloaded } from "../ui/states";
import { useView } from "../ui/use-view";
import { EarlierVersion } from "./earlier-version";
import { History } from "./history";
import { Matrix } from "./matrix";
import { permissionsQuery } from "./queries";
import { Refusals } from "./refusals";
import { RuleDialog } from "./rule-dialog";
import { RuleList } from "./rule-list";

export function PermissionsScreen({ mayEdit }: { mayEdit: boolean }) {
  const { params } = useView();
  const query = useQuery({ ...permissionsQuery(params.version), placeholderData: keepPreviousData });
  const { data: view } = query;
  const isCurrent = view?.version === view?.latest;

  return (
    <>
      <ScreenHeader title="Permissions">
        {view && mayEdit && isCurrent && (
          <div className="ml-auto">
            <RuleDialog view={view} />
          </div>
        )}
      </ScreenHeader>
      {query.isPlaceholderData && <Progress />}
      {!view && <Unloaded query={query} />}
      {view && (
        <div className="grid grid-cols-1 gap-7 p-4 md:p-5 2xl:grid-cols-[minmax(0,1fr)_22rem]">
          <div className="space-y-7">
            {!isCurrent && <EarlierVersion view={view} mayEdit={mayEdit} />}
            <Matrix view={view} />
            <RuleList view={view} mayEdit={mayEdit && isCurrent} />
          </div>
          <div className="space-y-7">
            <Refusals />
            <History view={view} />
          </div>
        </div>
      )}
    </>
  );
}
