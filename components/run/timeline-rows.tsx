import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";
import type { Call } from "@/lib/core/transitions/draft";
import type { TimelineEntry } from "@/lib/services/runs/timeline/entry";
import { TONES } from "../ui/badge";
import { classes } from "../ui/classes";
import { Raw } from "../ui/copy";
import { formatDuration } from "../ui/duration";
import { Moment } from "../ui/time";
import type { TimeScale } from "./time-scale";

type Drawing = { scale: TimeScale; nowMs: number };

const ROW =
  "grid w-full grid-cols-[minmax(0,1fr)_18%_4.25rem] items-start gap-x-3 px-2 text-left @xl:grid-cols-[minmax(0,1fr)_36%_4.75rem]";

/** A step that simply worked is one row. Any other gets a heading, and a row for each thing that happened. */
export function StepRows({
  entries,
  ...drawing
}: Drawing & { entries: [TimelineEntry, ...TimelineEntry[]] }) {
  const [{ step, event, title }] = entries;
  if (!step) return <EntryRow entry={entries[0]} title={title} heading {...drawing} />;
  if (entries.length === 1 && event.type === "step.succeeded") {
    return <EntryRow entry={entries[0]} title={step.title} heading {...drawing} />;
  }
  return (
    <>
      <h3 className="py-1 pl-7 font-medium">{step.title}</h3>
      <ol>
        {entries.map((entry) => (
          <li key={entry.event.sequence}>
            <EntryRow entry={entry} title={entry.title} {...drawing} />
          </li>
        ))}
      </ol>
    </>
  );
}

function EntryRow({
  entry,
  title,
  heading,
  scale,
  nowMs,
}: Drawing & { entry: TimelineEntry; title: string; heading?: boolean }) {
  const { kind, tone, detail, startMs, event } = entry;
  const endMs = entry.endMs ?? nowMs;
  const colour = tone && TONES[tone].text;
  const shape = {
    work: classes("bg-current", colour ?? "text-accent"),
    people: "hatched text-waiting",
    timer: "hatched text-muted",
    moment: classes("-ml-1 w-2! rounded-full bg-current", colour ?? "text-muted"),
  }[kind];

  return (
    <Collapsible.Root>
      <Collapsible.Trigger className={classes(ROW, "group rounded-md py-1 -outline-offset-2 hover:bg-hover")}>
        <span className={classes("flex gap-1.5", !heading && "pl-4")}>
          <ChevronRight className="mt-0.75 size-3.5 text-muted/60 transition-transform group-data-[state=open]:rotate-90" />
          <span className="wrap-anywhere min-w-0">
            <span className={classes((heading || tone) && "font-medium", colour)}>{title}</span>
            {detail && <span className="block text-muted text-xs/4.5">{detail}</span>}
          </span>
        </span>
        <Bar from={scale.place(startMs)} to={scale.place(endMs)} className={classes("top-1.5 h-2", shape)} />
        <Length>{kind !== "moment" && formatDuration(endMs - startMs)}</Length>
      </Collapsible.Trigger>
      {entry.calls?.map((call) => (
        <CallRow
          key={`${call.name} ${call.startedAtMs}`}
          call={call}
          scale={scale}
          indent={heading ? "pl-5" : "pl-9"}
        />
      ))}
      <Collapsible.Content className="space-y-2 py-2 pr-2 pl-7">
        <p className="text-muted text-xs">
          <Moment at={new Date(startMs).toISOString()} />
        </p>
        {entry.payload !== undefined && <Raw label="Result" value={entry.payload} />}
        <Raw label={`Event ${event.sequence}`} value={event} />
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

const ANSWERERS: Record<string, string> = { rules: "Built-in rules", model: "Model call" };

function CallRow({ call, scale, indent }: { call: Call; scale: TimeScale; indent: string }) {
  const { name, startedAtMs, durationMs, error } = call;
  return (
    <div className={classes(ROW, "text-muted text-xs/5")}>
      <span className={classes("wrap-anywhere", indent)}>
        {ANSWERERS[name] ?? <code className="text-[11px]">{name}</code>}
        {error && <span className="text-bad"> · {error.replaceAll("_", " ")}</span>}
      </span>
      <Bar
        from={scale.place(startedAtMs)}
        to={scale.place(startedAtMs + durationMs)}
        className={classes("top-2 h-1", error ? "bg-bad/50" : "bg-accent/40")}
      />
      <Length>{formatDuration(durationMs)}</Length>
    </div>
  );
}

function Bar({ from, to, className }: { from: number; to: number; className: string }) {
  const percent = (share: number) => `${(share * 100).toFixed(2)}%`;
  return (
    <span className="relative h-5">
      <span
        className={classes("absolute min-w-0.75 rounded-xs", className)}
        style={{ left: percent(from), width: percent(to - from) }}
      />
    </span>
  );
}

function Length({ children }: { children: ReactNode }) {
  return <span className="whitespace-nowrap text-right text-muted text-xs/5 tabular-nums">{children}</span>;
}
