import { moneyStands, refusalOf, retryTargets } from "@/lib/core/controls";
import type { RunSnapshot } from "@/lib/core/run";
import type { Instruction } from "@/lib/core/signal";
import { stepOf } from "@/lib/core/workflow";
import { type Actor, can } from "../actor";
import { PERMISSION_TO } from "./instruct";

/** What this person may tell the run as it stands. */
export function controlsOf(run: RunSnapshot, actor: Actor, nowMs: number) {
  const allows = (instruction: Instruction) =>
    can(actor, PERMISSION_TO[instruction.kind]) && refusalOf(run, instruction, nowMs) === null;
  return {
    pause: allows({ kind: "pause" }),
    resume: allows({ kind: "resume" }),
    cancel: allows({ kind: "cancel", reason: "" }),
    retryFrom: retryTargets(run)
      .filter((step) => allows({ kind: "retry", step }))
      .map((id) => ({
        id,
        title: stepOf(run.workflow, id).title,
        stoppedHere: id === (run.status === "FAILED" ? run.progress.failedAt : run.step),
      })),
    moneyStands: moneyStands(run),
  };
}
