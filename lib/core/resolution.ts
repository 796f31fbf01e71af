import { z } from "zod";
import type { RunSnapshot } from "./run";
import { isEnding } from "./run-status";

/** How a run ended: carried out or declined, by itself or with someone's help, or neither. */
export const Resolution = z.enum(["automatic", "with_person", "unresolved"]);
export type Resolution = z.infer<typeof Resolution>;

type Course = Pick<RunSnapshot, "status" | "failure" | "startedBy" | "signals">;

/** Nothing, while the run goes on. */
export function resolutionOf({ status, failure, startedBy, signals }: Course): Resolution | undefined {
  if (!isEnding(status)) return undefined;
  // A request that ran out of time is declined, but nobody has dealt with it.
  if (status === "FAILED" || status === "CANCELLED" || failure?.code === "not_decided") return "unresolved";
  const involved = [startedBy, ...signals.map(({ sender }) => sender)];
  return involved.some((actor) => actor.startsWith("staff:")) ? "with_person" : "automatic";
}
