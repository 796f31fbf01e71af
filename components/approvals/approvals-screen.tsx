"use client";

import { useQuery } from "@tanstack/react-query";
import { CheckCheck, Inbox } from "lucide-react";
import { approvalsQuery } from "../live/queries";
import { classes } from "../ui/classes";
import { ScreenHeader } from "../ui/screen-header";
import { EmptyState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { Queue } from "./queue";

export function ApprovalsScreen() {
  const { params } = useView();
  const query = useQuery(approvalsQuery(params));
  const decided = params.tab === "decided";
  const tabs = [
    { label: "Pending", href: "/approvals", current: !decided },
    { label: "Decided", href: "/approvals?tab=decided", current: decided },
  ];
  const empty = decided ? (
    <EmptyState icon={Inbox} title="Nothing has been decided yet">
      Requests appear here once they are approved, rejected or withdrawn, or run out of time.
    </EmptyState>
  ) : (
    <EmptyState icon={CheckCheck} title="Nothing is waiting for approval">
      A refund that the policy cannot approve by itself appears here at once. There is no need to reload.
    </EmptyState>
  );

  return (
    <div className="flex flex-col lg:h-dvh">
      {/* Where there is no room for both, an open card takes the queue's place. */}
      <div className={classes(params.id && "max-lg:sr-only max-lg:[&_nav]:hidden")}>
        <ScreenHeader title="Approvals">
          <Tabs label="Requests" tabs={tabs} />
        </ScreenHeader>
      </div>
      {query.data ? (
        <Queue key={`${decided} ${params.after}`} page={query.data} empty={empty} />
      ) : (
        <Unloaded query={query} />
      )}
    </div>
  );
}
