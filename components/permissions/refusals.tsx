import { useQuery } from "@tanstack/react-query";
import type { RefusalRow } from "@/lib/services/permissions/refusals";
import { toolName } from "../run/effect-words";
import { HeldBack } from "../ui/held-back";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Unloaded } from "../ui/states";
import { Ago } from "../ui/time";
import { useSteadyRows } from "../ui/use-steady-rows";
import { refusalsQuery } from "./queries";

export function Refusals() {
  const query = useQuery(refusalsQuery());
  return (
    <Section title="Recent refusals">
      {query.data ? <RefusalList fresh={query.data} /> : <Unloaded query={query} />}
    </Section>
  );
}

function RefusalList({ fresh }: { fresh: RefusalRow[] }) {
  const { rows, heldBack, pointerProps } = useSteadyRows(fresh);
  return (
    <div className="max-h-112 overflow-y-auto rounded-lg border" {...pointerProps}>
      <HeldBack count={heldBack} />
      <ul aria-label="Recent refusals" className="divide-y">
        {rows.map(({ id, runId, tool, reference, startedBy, at, why }) => (
          <li key={id}>
            <Link href={`/runs/${runId}`} className="block px-3.5 py-2.5 -outline-offset-2 hover:bg-hover">
              <span className="flex items-baseline justify-between gap-3">
                <span className="truncate font-medium">
                  {[toolName(tool), reference].filter(Boolean).join(" · ")}
                </span>
                <span className="text-muted text-xs">
                  <Ago at={at} />
                </span>
              </span>
              <span className="wrap-anywhere mt-0.5 block text-muted text-xs/5">
                {startedBy}: {why}
              </span>
            </Link>
          </li>
        ))}
        {rows.length === 0 && <li className="px-3.5 py-3 text-muted">Nothing has been refused yet.</li>}
      </ul>
    </div>
  );
}
