import { z } from "zod";
import type { ChainedEvent } from "@/lib/core/event-chain";
import { tellAttempt } from "./attempts";
import type { Context, Entry } from "./entry";
import { tellMoment } from "./moments";
import { signalEntry } from "./signals";

const AttemptData = z.object({
  version: z.int(),
  startedAtMs: z.number(),
  calls: z
    .array(
      z.object({
        name: z.string(),
        startedAtMs: z.number(),
        durationMs: z.number(),
        error: z.string().optional(),
      }),
    )
    .optional(),
});

const TIMERS: Record<string, string> = {
  "retry.scheduled": "Wait before the next try",
  "timer.set": "A wait that the workflow asks for",
};

/** After any of these, a wait that nobody answered is over. */
const ENDS_A_WAIT = ["approval.withdrawn", "run.diverted", "run.migrated"];

/** What one event adds to the timeline. An event that only repeats its neighbour adds nothing. */
export function entryOf(event: ChainedEvent, context: Context): Entry | null {
  const { type, data, atMs } = event;
  const attempt = AttemptData.safeParse(data).data;
  if (attempt) {
    const stored = context.records.attempts.find(({ version }) => version === attempt.version);
    const payload: unknown = stored && JSON.parse(stored.payload);
    const { startedAtMs: startMs, calls } = attempt;
    const telling = tellAttempt(type, payload);
    return telling && { ...telling, kind: "work", startMs, endMs: atMs, calls, payload };
  }
  if (type === "approval.requested" || type === "input.requested") return waitForPeople(event, context);
  if (type === "signal.received") return signalEntry(event, context);
  const timer = TIMERS[type];
  if (timer) return { title: timer, kind: "timer", startMs: atMs, endMs: atMs + Number(data.waitMs) };
  const telling = tellMoment(event, context);
  return telling && { ...telling, kind: "moment", startMs: atMs, endMs: atMs };
}

function waitForPeople({ type, data, atMs, sequence }: ChainedEvent, { records, rules }: Context): Entry {
  const closing = records.signals.find((signal) => signal.interruptId === data.id && signal.closing);
  const open = records.run.interruptId === data.id;
  const cutShort = records.events.find(
    (later) => later.sequence > sequence && ENDS_A_WAIT.includes(later.type),
  );
  const unansweredUntilMs = Math.min(Number(data.expiresAtMs), cutShort?.atMs ?? Number.POSITIVE_INFINITY);
  const endMs = closing?.at.getTime() ?? (open ? null : unansweredUntilMs);
  const wanted = type === "approval.requested" ? "approval" : "an answer";
  const title = `${endMs === null ? "Waiting" : "Waited"} for ${wanted}`;
  const tone = endMs === null ? "waiting" : undefined;
  return { title, detail: rules.get(sequence), tone, kind: "people", startMs: atMs, endMs };
}
