import { useQuery } from "@tanstack/react-query";
import { OctagonPause } from "lucide-react";
import { Section } from "../ui/section";
import { EmptyState, Unloaded } from "../ui/states";
import { Moment } from "../ui/time";
import { switchRecordsQuery } from "./queries";

const DID: Record<string, string> = {
  stopped: "stopped all money",
  explained: "said why",
  released: "released it",
};

export function SwitchLog() {
  const query = useQuery(switchRecordsQuery);
  if (!query.data) return <Unloaded query={query} />;
  if (query.data.length === 0)
    return (
      <EmptyState icon={OctagonPause} title="Money has never been stopped">
        A lead, an admin or finance can press “Stop all money” on any screen. Refunds then wait, and none is
        lost.
      </EmptyState>
    );

  return (
    <div className="max-w-4xl p-4 md:p-5">
      <Section title="Stops and releases" aside="Newest first">
        <ol aria-label="Stops and releases" className="divide-y rounded-lg border">
          {query.data.map(({ sequence, kind, by, at, reason }) => (
            <li key={sequence} className="wrap-anywhere px-3.5 py-2.5">
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <p>
                  <span className="font-medium">{by}</span> {DID[kind]}
                </p>
                <p className="text-muted text-xs">
                  <Moment at={at} />
                </p>
              </div>
              {reason && (
                <p dir="auto" className="mt-0.5 text-muted">
                  “{reason}”
                </p>
              )}
            </li>
          ))}
        </ol>
      </Section>
    </div>
  );
}
