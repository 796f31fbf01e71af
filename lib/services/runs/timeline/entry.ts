import type { ChainedEvent } from "@/lib/core/event-chain";
import type { Call } from "@/lib/core/transitions/draft";

/** What a line of the timeline says. */
export type Telling = {
  title: string;
  detail?: string;
  /** Without one, it went as planned and is not worth a glance. */
  tone?: "good" | "waiting" | "doubt" | "bad";
};

export type Entry = Telling & {
  /** A worker was busy, or the run was idle until people or a timer woke it, or it took no time. */
  kind: "work" | "people" | "timer" | "moment";
  startMs: number;
  /** Null while it lasts. */
  endMs: number | null;
  calls?: Call[];
  /** An attempt's output, or the provider's answer, or the failure. */
  payload?: unknown;
};

/** An entry with the event that it was read from, and the step during which that happened. */
export type TimelineEntry = Entry & { event: ChainedEvent; step: { id: string; title: string } | null };
