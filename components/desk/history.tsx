import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import { useState } from "react";
import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import type { TimelineEntry } from "@/lib/services/runs/timeline/entry";
import { TONES } from "../ui/badge";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Raw } from "../ui/copy";
import { TextLink } from "../ui/link";
import { Section } from "../ui/section";
import { ClockTime } from "../ui/time";

/** A week of lookups says the same thing many times. The send and the latest news are what is read. */
const LATEST_SHOWN = 6;

export function History({ outcome: { history, wholeHistory, run } }: { outcome: OutcomeDetail }) {
  const [unfolded, setUnfolded] = useState(false);
  const folded = unfolded ? [] : history.slice(1, -LATEST_SHOWN);
  const earlier = !wholeHistory && <TextLink href={`/runs/${run.id}`}>Earlier ones are on the run</TextLink>;

  return (
    <Section level="h3" title="Sends and lookups" aside={earlier}>
      <ol className="divide-y rounded-lg border">
        {history.map((entry) => {
          if (!folded.includes(entry)) return <Line key={entry.event.sequence} entry={entry} />;
          if (entry !== folded[0]) return null;
          return (
            <li key="folded" className="p-1">
              <Button variant="quiet" size="small" className="w-full" onClick={() => setUnfolded(true)}>
                Show {folded.length} more
              </Button>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

function Line({ entry: { title, detail, tone, startMs, payload, event } }: { entry: TimelineEntry }) {
  return (
    <li className="p-1">
      <Collapsible.Root>
        <Collapsible.Trigger className="group flex w-full gap-1.5 rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-hover">
          <ChevronRight className="mt-0.75 size-3.5 text-muted/60 transition-transform group-data-[state=open]:rotate-90" />
          <span className="wrap-anywhere min-w-0 flex-1">
            <span className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span className={classes("font-medium", tone && TONES[tone].text)}>{title}</span>
              <span className="text-muted text-xs">
                <ClockTime at={new Date(startMs).toISOString()} />
              </span>
            </span>
            {detail && <span className="block text-muted text-xs/4.5">{detail}</span>}
          </span>
        </Collapsible.Trigger>
        <Collapsible.Content className="space-y-2 py-2 pr-2 pl-7">
          {payload !== undefined && <Raw label="Result" value={payload} />}
          <Raw label={`Event ${event.sequence}`} value={event} />
        </Collapsible.Content>
      </Collapsible.Root>
    </li>
  );
}
