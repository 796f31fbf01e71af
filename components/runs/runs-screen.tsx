"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ListTree, SearchX } from "lucide-react";
import { runsQuery } from "../live/queries";
import { Button } from "../ui/button";
import { Progress, ViewLink } from "../ui/link";
import { Pager } from "../ui/pager";
import { EmptyState, Unloaded } from "../ui/states";
import { useView } from "../ui/use-view";
import { DemoStrip } from "../workflows/demo-strip";
import { RunFilters } from "./run-filters";
import { RunTable } from "./run-table";

export function RunsScreen({ demo }: { demo: boolean }) {
  const { params, addressWith } = useView();
  const query = useQuery({ ...runsQuery(params), placeholderData: keepPreviousData });
  const { data, isPlaceholderData } = query;

  return (
    <>
      <RunFilters />
      {demo && <DemoStrip />}
      {isPlaceholderData && <Progress />}
      {!data && <Unloaded query={query} />}
      {data && (
        <>
          <RunTable key={`${addressWith({})} ${isPlaceholderData}`} runs={data.rows} empty={<NoRuns />} />
          <Pager next={data.next} />
        </>
      )}
    </>
  );
}

function NoRuns() {
  const { q, standing, workflow, after } = useView().params;
  if (!q && !standing && !after) {
    return (
      <EmptyState icon={ListTree} title={workflow === "chat" ? "No chat turns yet" : "No runs yet"}>
        A run starts when a customer asks in the widget, or when your software calls the API. It appears here
        at once.
      </EmptyState>
    );
  }
  const clear = (
    <Button asChild>
      <ViewLink href="/runs">Clear the filters</ViewLink>
    </Button>
  );
  return (
    <EmptyState icon={SearchX} title="No runs match" action={clear}>
      {q
        ? "Search takes a whole order number, customer id, run id or provider reference."
        : "Any run that comes to match appears here at once."}
    </EmptyState>
  );
}
