import { useQuery } from "@tanstack/react-query";
import { RunTable } from "../runs/run-table";
import { Pager } from "../ui/pager";
import { Unloaded } from "../ui/states";
import { useView } from "../ui/use-view";
import { heldRunsQuery, switchQuery } from "./queries";

const NONE = <p className="border-b px-4 py-3 text-muted md:px-5">No run has been held so far.</p>;

/** What a release would let go, to look through first. */
export function HeldRuns() {
  const isStopped = Boolean(useQuery(switchQuery).data?.stop);
  const query = useQuery({ ...heldRunsQuery(useView().params), enabled: isStopped });
  if (!isStopped) return null;
  if (!query.data) return <Unloaded query={query} />;
  return (
    <section>
      <h2 className="px-4 pt-4 font-semibold md:px-5 md:pt-5">Held until the release</h2>
      <RunTable runs={query.data.rows} empty={NONE} />
      <Pager next={query.data.next} />
    </section>
  );
}
