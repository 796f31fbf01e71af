import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import type { Health } from "@/lib/services/connectors/health";
import { Blank } from "../../ui/amount";
import { Badge } from "../../ui/badge";
import { counted } from "../../ui/counted";
import { formatDuration } from "../../ui/duration";
import { Fact, Section } from "../../ui/section";
import { Ago, ClockTime } from "../../ui/time";
import { inWords } from "../words";

const BREAKER = { closed: "Closed", open: "Open", recovering: "Recovering" };

export function Figures({ connector: { health, hasHealthCheck } }: { connector: ConnectorDetail }) {
  const { check, breaker, inFlight, queued, latency } = health;
  const duration = (ms: number | null) => (ms === null ? null : formatDuration(ms));
  const sample = `Over ${counted(latency.calls, "recent call")}`;
  const figures = [
    {
      label: "Health check",
      value: hasHealthCheck ? check && (check.problem ? "Failing" : "Passing") : "None",
      note: check && <Ago at={check.at} />,
    },
    { label: "Breaker", value: breaker && BREAKER[breaker], note: `${inFlight} in flight, ${queued} queued` },
    { label: "Latency, p50", value: duration(latency.p50Ms), note: sample },
    { label: "Latency, p95", value: duration(latency.p95Ms), note: sample },
  ];
  return (
    <dl className="grid grid-cols-2 gap-4 rounded-lg border p-4 sm:grid-cols-4">
      {figures.map(({ label, value, note }) => (
        <Fact key={label} label={label}>
          <span className="block font-semibold text-[17px]/6 tabular-nums">{value ?? <Blank />}</span>
          {value && <span className="text-muted text-xs">{note}</span>}
        </Fact>
      ))}
    </dl>
  );
}

export function RecentCalls({ calls }: { calls: Health["calls"] }) {
  return (
    <Section title="Recent calls" aside="Arguments and replies are not kept here">
      {calls.length === 0 ? (
        <p className="rounded-lg border bg-canvas p-6 text-center text-muted">
          None yet. The calls of runs and health checks show here as they are made.
        </p>
      ) : (
        <table aria-label="Recent calls" className="w-full text-left">
          <thead className="text-muted text-xs">
            <tr className="h-8 border-b *:font-medium">
              <th scope="col">Operation</th>
              <th scope="col">Outcome</th>
              <th scope="col" className="text-right">
                Took
              </th>
              <th scope="col" className="text-right max-sm:hidden">
                When
              </th>
            </tr>
          </thead>
          <tbody>
            {calls.map(({ id, operation, code, isTrouble, durationMs, at }) => (
              <tr key={id} className="h-9 border-b">
                <td className="wrap-anywhere pr-3 font-mono text-xs">{operation}</td>
                <td>{code ? <Badge tone={isTrouble ? "bad" : "neutral"}>{inWords(code)}</Badge> : "OK"}</td>
                <td className="whitespace-nowrap text-right tabular-nums">{formatDuration(durationMs)}</td>
                <td className="text-right text-muted max-sm:hidden">
                  <ClockTime at={at} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
