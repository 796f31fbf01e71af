import { describeOutcome, type Outcome } from "../refund/outcome";
import type { Wording } from "../wording";

const STAGES = ["received", "approved", "sent", "arrived"] as const;

export type Tracker = {
  tone: "progress" | "success" | "stopped";
  headline: string;
  detail: string;
  stages: { label: string; state: "done" | "current" | "stopped" | "ahead" }[];
};

const STOPPED: Outcome["kind"][] = ["declined", "failed", "closed", "cancelled", "partial", "reversed"];

function stagesDone({ kind }: Outcome, approved: boolean): number {
  if (kind === "arrived") return 4;
  if (kind === "sent" || kind === "reversed") return 3;
  return approved ? 2 : 1;
}

/** `approved` is whether the ledger holds a payment for the run: none is opened without an approval. */
export function trackerOf(outcome: Outcome, approved: boolean, wording: Wording): Tracker {
  const done = stagesDone(outcome, approved);
  const stopped = STOPPED.includes(outcome.kind);
  const stages = STAGES.map((stage, index): Tracker["stages"][number] => {
    if (index !== done) return { label: wording.stages[stage], state: index < done ? "done" : "ahead" };
    if (stopped) return { label: wording.stopped, state: "stopped" };
    const label = outcome.kind === "on_hold" ? wording.headlines.on_hold : wording.underWay[stage];
    return { label, state: "current" };
  });
  const going = done === STAGES.length ? "success" : "progress";
  return { ...describeOutcome(outcome, wording), tone: stopped ? "stopped" : going, stages };
}
