import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Said } from "@/lib/after-sales/chat/messages";
import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import { answerIn, questionOf } from "@/lib/agent/models/answer";
import { SetupError } from "@/lib/platform/setup-error";
import { isServiceError } from "@/lib/services/service-error";
import type { CustomerChat } from "../rig/customer-chat";
import type { Rig } from "../rig/rig";

const MOST_MOVES = 30;
const MOST_TRIES = 5;
const FIRST_WAIT_MS = 1000;

const Move = z.strictObject({
  move: z.enum(["say", "confirm", "dismiss", "leave"]),
  card: z.int(),
  text: z.string().max(LONGEST_MESSAGE),
});
type Move = z.infer<typeof Move>;

const ROLE = `You play a customer in a shop's support chat, where you are already signed in. You are shown the chat so far.
Make one move:
- "say": write your next message in "text". Give only what is needed now, in your own words, and invent nothing.
- "confirm": click Confirm on an open card that shows what you want. Put its sequence in "card", and any word that it asks for in "text".
- "dismiss": turn down the open card whose sequence is in "card".
- "leave": end the chat, once all that you came for is done or refused.
Nothing is carried out until you confirm its card. Where they have no use, "card" is 0 and "text" is empty.

Your part:`;

/** Null if the model cannot put a move into shape. A model that cannot be reached ends the evaluation. */
async function nextMove({ app, workspaceId }: Rig, part: string, screen: unknown): Promise<Move | null> {
  const question = questionOf(`${ROLE}\n${part}`, screen, Move);
  const options = { signal: new AbortController().signal, patient: true };
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const reply = await app.agent.caller.attempt({ workspaceId }, options, (line) =>
      line.send("test", question),
    );
    if (reply.kind === "ok") {
      const move = answerIn(reply.value, Move);
      if (move.kind === "ok") return move.value;
      continue;
    }
    const { retryable, retryAfterMs, message } = reply.failure;
    if (!retryable || tries === MOST_TRIES) throw new SetupError(message);
    await sleep(retryAfterMs ?? FIRST_WAIT_MS * 2 ** (tries - 1));
  }
  return null;
}

function saidOf({ move, card, text }: Move): Said {
  if (move === "say") return { type: "text", text };
  return move === "confirm" ? { type: "confirm", card, word: text || undefined } : { type: "dismiss", card };
}

/** Has the model play this part until the chat is over, and says how it ended. It sees only what the widget shows. */
export async function playCustomer(rig: Rig, chat: CustomerChat, part: string): Promise<string> {
  let problem: string | null = null;
  for (let moves = 0; moves < MOST_MOVES; moves++) {
    const { holder, messages, trackers, open_cards } = await chat.view();
    if (holder === "waiting" || holder === "person") return "The chat was handed to a person.";
    const shown = messages.map(({ sequence, author, text, card }) => ({ sequence, author, text, card }));
    const move = await nextMove(rig, part, { messages: shown, trackers, open_cards, problem });
    if (!move) return "The simulated customer made no valid move.";
    if (move.move === "leave") return "The customer left.";
    try {
      await chat.say(saidOf(move));
      problem = null;
    } catch (error) {
      if (!isServiceError(error)) throw error;
      problem = error.message;
    }
  }
  return `The customer had not finished after ${MOST_MOVES} moves.`;
}
