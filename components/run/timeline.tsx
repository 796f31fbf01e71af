import type { RunDetail } from "@/lib/services/runs/detail";
import type { TimelineEntry } from "@/lib/services/runs/timeline/entry";
import { formatDuration } from "../ui/duration";
import { ViewLink } from "../ui/link";
import { Section } from "../ui/section";
import { useView } from "../ui/use-view";
import { timeScale } from "./time-scale";
import { StepRows } from "./timeline-rows";

/** Entries that follow each other within one step. */
function byStep(entries: TimelineEntry[]) {
  const groups: [TimelineEntry, ...TimelineEntry[]][] = [];
  for (const entry of entries) {
    const group = groups.at(-1);
    if (group && entry.step && group[0].step?.id === entry.step.id) group.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

export function Timeline({ run }: { run: RunDetail }) {
  const { entries, nowMs } = run.timeline;
  const scale = timeScale(
    entries.map(({ startMs, endMs, kind }) => ({ startMs, endMs: endMs ?? nowMs, busy: kind === "work" })),
  );

  return (
    <Section title="Timeline" aside={timeSpent(run)}>
      <Parts chain={run.chain} />
      <ol className="divide-y rounded-lg border">
        {byStep(entries).map((group) => (
          <li key={group[0].event.sequence} className="p-1">
            <StepRows entries={group} scale={scale} nowMs={nowMs} />
          </li>
        ))}
      </ol>
      {scale.shortened && (
        <p className="mt-2 text-muted text-xs">Work is drawn to scale. Long waits are drawn shortened.</p>
      )}
    </Section>
  );
}

/** Where the time went, the largest share first. */
function timeSpent({ createdAt, endedAt, timeline: { spentMs, nowMs } }: RunDetail): string {
  const totalMs = (endedAt ? Date.parse(endedAt) : nowMs) - Date.parse(createdAt);
  const shares = [
    { ms: spentMs.people, on: "waiting for people" },
    { ms: spentMs.work, on: "working" },
    { ms: spentMs.timer, on: "in timed waits" },
    { ms: totalMs - spentMs.people - spentMs.work - spentMs.timer, on: "idle" },
  ];
  const parts = shares
    .filter(({ ms }) => ms > 0)
    .toSorted((a, b) => b.ms - a.ms)
    .map(({ ms, on }) => `${formatDuration(ms)} ${on}`);
  return `${formatDuration(totalMs)} ${endedAt ? "in all" : "so far"}: ${parts.join(", ")}`;
}

function Parts({ chain: { events, length } }: { chain: RunDetail["chain"] }) {
  const { params, addressWith } = useView();
  if (events.length === length) return null;
  const first = events[0]?.sequence ?? 1;
  return (
    <p className="mb-2.5 flex gap-3 text-muted *:text-accent *:underline">
      Events {first} to {events.at(-1)?.sequence} of {length}
      {first > 1 && <ViewLink href={addressWith({ before: String(first) })}>Earlier</ViewLink>}
      {params.before && <ViewLink href={addressWith({ before: undefined })}>Latest</ViewLink>}
    </p>
  );
}
