import { z } from "zod";

/** What a run shows while a step of it is being worked on. */
export const Phase = z.enum(["COLLECTING", "DECIDING", "EXECUTING", "VERIFYING"]);

export const Ending = z.enum(["SUCCEEDED", "DECLINED", "FAILED", "CANCELLED"]);
export type Ending = z.infer<typeof Ending>;

export const RunStatus = z.enum([
  "NEW",
  ...Phase.options,
  "WAITING_APPROVAL",
  "WAITING_INPUT",
  "WAITING_TIMER",
  "WAITING_RELEASE",
  "RETRY_WAIT",
  "RECONCILING",
  "NEEDS_HUMAN",
  "PAUSED",
  ...Ending.options,
]);
export type RunStatus = z.infer<typeof RunStatus>;

export function isEnding(name: string): name is Ending {
  return Ending.options.some((ending) => ending === name);
}

/** A status, as coarsely as a list filters by it. */
export const Standing = z.enum(["working", "waiting", "needs_human", "succeeded", "stopped"]);
export type Standing = z.infer<typeof Standing>;

export function standingOf(status: RunStatus): Standing {
  if (status.startsWith("WAITING_")) return "waiting";
  if (status === "NEEDS_HUMAN" || status === "PAUSED") return "needs_human";
  if (status === "SUCCEEDED") return "succeeded";
  return isEnding(status) ? "stopped" : "working";
}
