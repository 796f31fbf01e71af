import type { StepResult } from "@/lib/core/step-result";
import type { StepContext, StepHandler } from "@/lib/runtime/step";
import { type BackOffice, handlerAt } from "../back-office";
import { guide } from "./guide";
import { maySpeak, postReplies } from "./replies";
import { retell } from "./retell";
import { type OpenTurn, openTurn } from "./turn-context";

export { replyKey } from "./replies";
export { customerMessage } from "./turn-context";

export const SILENCE: StepResult = { kind: "done", output: { skipped: "A person has the conversation." } };

export function turnRequestId(conversationId: string, turnKey: string): string {
  return `turn:${conversationId}:${turnKey}`;
}

/** All that a turn writes is under a key of its own, so running it again adds nothing. */
export function chatSteps(office: BackOffice): Record<"chat.reply" | "chat.guide", StepHandler> {
  return {
    "chat.reply": (step) => takeTurn(office, step),
    "chat.guide": async (step) => answerByGuide(await openTurn(office, step), { heard: true }),
  };
}

async function isBehindAnother(office: BackOffice, turn: StepContext["run"]): Promise<boolean> {
  const working = await office.workspace(turn.workspaceId).run.findMany({
    where: { customerId: turn.customerId, standing: "working" },
    select: { id: true, workspaceId: true, workflow: true, workflowVersion: true, step: true },
  });
  for (const run of working) {
    if (run.workflow === turn.workflow.name && run.id < turn.id) return true;
    // A refund run posts its question a moment before it is ready for the answer.
    if ((await handlerAt(office, run)) === "refund.await_order") return true;
  }
  return false;
}

/** Ends with the outcome `model` where a model is to answer. */
async function takeTurn(office: BackOffice, step: StepContext): Promise<StepResult> {
  if (await isBehindAnother(office, step.run))
    return { kind: "pause", reason: "An earlier message is still being dealt with." };

  const turn = await openTurn(office, step);
  const { id, workspaceId } = turn.conversation;
  const isForModel = turn.said.type === "text" && maySpeak(turn, turn.conversation);
  if (isForModel && (await office.agent.availability(workspaceId, id)) === "ready")
    return { kind: "done", outcome: "model", output: {} };
  return answerByGuide(turn, { heard: false });
}

async function answerByGuide(turn: OpenTurn, model: { heard: boolean }): Promise<StepResult> {
  if (!maySpeak(turn, turn.conversation)) return SILENCE;
  const replies = await guide(turn);
  if (!(await postReplies(turn, replies))) return SILENCE;
  await retell(turn, replies, model);
  return { kind: "done", output: { replies } };
}
