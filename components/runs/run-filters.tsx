import { useQuery } from "@tanstack/react-query";
import type { Standing } from "@/lib/core/run-status";
import { countsQuery } from "../live/queries";
import { Badge } from "../ui/badge";
import { ScreenHeader } from "../ui/screen-header";
import { SearchField } from "../ui/search-field";
import { Tabs } from "../ui/tabs";
import { useHydrated } from "../ui/use-hydrated";
import { useView } from "../ui/use-view";

const STANDINGS: [Standing | undefined, string][] = [
  [undefined, "All"],
  ["working", "Working"],
  ["waiting", "Waiting"],
  ["needs_human", "Needs a person"],
  ["succeeded", "Done"],
  ["stopped", "Stopped"],
];

const WORKFLOWS: [string | undefined, string][] = [
  [undefined, "Actions"],
  ["chat", "Chat turns"],
  ["all", "Both"],
];

export function RunFilters() {
  const { params, addressWith } = useView();
  const needPeople = useQuery(countsQuery).data?.runs ?? 0;
  const hydrated = useHydrated();

  const standings = STANDINGS.map(([standing, label]) => {
    // The count is of all runs, so its tab must hide none of them.
    const counted = standing === "needs_human" && hydrated && needPeople > 0;
    return {
      label,
      href: addressWith({ standing, after: undefined, ...(counted && { workflow: "all" }) }),
      current: params.standing === standing,
      badge: counted && <Badge tone="bad">{needPeople}</Badge>,
    };
  });
  const workflows = WORKFLOWS.map(([workflow, label]) => ({
    label,
    href: addressWith({ workflow, after: undefined }),
    current: params.workflow === workflow,
  }));

  return (
    <>
      <ScreenHeader title="Runs">
        <Tabs label="Standing" tabs={standings} />
      </ScreenHeader>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2.5 md:px-5">
        <SearchField
          label="Search runs"
          placeholder="Order, customer id, run id or reference"
          className="sm:w-88"
        />
        <Tabs label="Kind of run" tabs={workflows} />
      </div>
    </>
  );
}
