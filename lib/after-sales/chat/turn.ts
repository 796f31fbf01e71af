import type { ConversationState, NewMessage } from "@/lib/agent/conversations";
import type { StepResult } from "@/lib/core/step-result";
import type { StepContext } from "@/lib/runtime/step";
import { type BackOffice, handlerAt } from "../back-office";
import { WORDING } from "../wording";
import { Guide } from "./guide";
import { Content, Turn } from "./messages";
import { inWords, isCardClick } from "./own-message";

/** How far back a turn looks for the card that it answers, and for the customer's words. */
const REMEMBERED_MESSAGES = 40;

const SILENCE: StepResult = { kind: "done", output: { skipped: "A person has the conversation." } };

/** The customer's side of a turn. Both the web process and the turn post it; the key makes that one message. */
export function customerMessage({ key, locale, said }: Turn): NewMessage {
  const content: Content = { text: inWords(said, locale), typed: said.type === "text" };
  return { key, author: "customer", content };
}

export function replyKey(turnKey: string): string {
  return `reply:${turnKey}`;
}

export function turnRequestId(conversationId: string, turnKey: string): string {
  return `turn:${conversationId}:${turnKey}`;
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

/** All that a turn writes is under a key of its own, so running it again adds nothing. */
export async function takeTurn(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { workspaceId, customerId, input } = step.run;
  if (customerId === null) throw new Error("A chat turn has a customer");
  if (await isBehindAnother(office, step.run))
    return { kind: "pause", reason: "An earlier message is still being dealt with." };

  const turn = Turn.parse(input);
  const conversation = await office.conversations.open(workspaceId, customerId);
  await office.conversations.post(conversation, customerMessage(turn));

  const maySpeak = ({ holder }: ConversationState) => holder !== "person" || isCardClick(turn.said);
  if (!maySpeak(conversation)) return SILENCE;

  const stored = await office.conversations.recent(conversation, REMEMBERED_MESSAGES);
  // What came later the customer had not seen, and it must not change the answer of a turn that runs again.
  const seen = stored.slice(0, stored.findIndex(({ key }) => key === turn.key) + 1);
  const history = seen
    .filter(({ author }) => author !== "system")
    .map(({ sequence, content }) => ({ sequence, ...Content.parse(content) }));
  const content = await new Guide(office, step, conversation, history, WORDING[turn.locale]).reply(turn.said);
  // An attempt that has run out of time must not take the reply's key from the next one.
  step.signal.throwIfAborted();
  const reply = { key: replyKey(turn.key), author: "assistant" as const, content };
  // A person may have taken over meanwhile.
  const posted = await office.conversations.post(conversation, reply, maySpeak);
  return posted ? { kind: "done", output: content } : SILENCE;
}
