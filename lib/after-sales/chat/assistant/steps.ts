import { type LoopEnding, loopEnding } from "@/lib/agent/loop/workflow";
import type { StepResult } from "@/lib/core/step-result";
import type { StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../../back-office";
import type { Locale } from "../../wording";
import { GUIDE_WORDING } from "../../wording/guide";
import type { Content, Source } from "../messages";
import { postReplies } from "../replies";
import { retell } from "../retell";
import { SILENCE } from "../turn";
import { type OpenTurn, openTurn } from "../turn-context";
import { briefingFor } from "./briefing";
import { foundIn } from "./findings";
import { catchUp } from "./memory";

const GAVE_UP: Record<Locale, string> = {
  en: "I am sorry: I could not work this out, so I have asked a person to help you.",
  zh: "抱歉，这个问题我没能处理好，已请人工客服来协助您。",
};

const HANDOFF_REASONS = {
  asked: "model_asked",
  too_many_turns: "model_out_of_turns",
  invalid_output: "model_invalid_output",
};

/** The steps of a chat turn that a model answers. */
export function assistantSteps(office: BackOffice): Record<string, StepHandler> {
  const inTurn = (work: (turn: OpenTurn, ending: LoopEnding | null) => Promise<StepResult>): StepHandler => {
    return async (step) => work(await openTurn(office, step), loopEnding(step));
  };
  return {
    "chat.catch_up": inTurn(async (turn) => {
      await catchUp(turn);
      return { kind: "done", output: {} };
    }),
    ...office.agent.loopSteps(async (step) => briefingFor(await openTurn(office, step))),
    "chat.answer": inTurn(answer),
    "chat.hand_over": inTurn(handOver),
    "chat.show_cards": inTurn((turn, ending) => post(turn, cardsOf(ending), "cards")),
  };
}

function subjectOf({ card }: Content): string {
  if (card?.type !== "confirm") return JSON.stringify(card);
  return `${card.request.action} ${"order_id" in card.request ? card.request.order_id : ""}`;
}

/** The cards that the turn's tools made. A corrected one takes the place of the first, which is never shown. */
function cardsOf(ending: LoopEnding | null): Content[] {
  const contents = foundIn(ending?.kept ?? []).flatMap(({ shows }) => shows ?? []);
  return [...new Map(contents.map((content) => [subjectOf(content), content])).values()];
}

function sourcesOf({ kept }: LoopEnding): Source[] | undefined {
  const sources = foundIn(kept).flatMap((found) => found.sources);
  const distinct = new Map(sources.map((source) => [JSON.stringify(source), source]));
  return distinct.size > 0 ? [...distinct.values()] : undefined;
}

async function post(turn: OpenTurn, replies: Content[], part?: string): Promise<StepResult> {
  return (await postReplies(turn, replies, part)) ? { kind: "done", output: { replies } } : SILENCE;
}

function answer(turn: OpenTurn, ending: LoopEnding | null): Promise<StepResult> {
  if (ending?.outcome !== "answered") throw new Error("An answer comes after the model has given one");
  return post(turn, [{ text: ending.text, sources: sourcesOf(ending) }, ...cardsOf(ending)]);
}

async function handOver(turn: OpenTurn, ending: LoopEnding | null): Promise<StepResult> {
  if (ending?.outcome !== "person") throw new Error("A hand-over comes after the loop has asked for one");
  const { office, conversation, locale } = turn;
  await office.conversations.handling.askForPerson(conversation, HANDOFF_REASONS[ending.why], "assistant");
  const told = { text: ending.why === "asked" ? GUIDE_WORDING[locale].personAsked : GAVE_UP[locale] };
  await retell(turn, [told], { heard: true });
  return post(turn, [told, ...cardsOf(ending)]);
}
