import { GUIDE_WORDING } from "../../wording/guide";
import type { Content } from "../messages";
import { confirm } from "../propose";
import type { OpenTurn } from "../turn-context";
import { menu } from "./choices";
import { answerClick } from "./clicks";
import { answerText } from "./text";

/** Answers a turn with no model: by matching intents, and by cards. */
export async function guide(turn: OpenTurn): Promise<Content[]> {
  const { said } = turn;
  const words = GUIDE_WORDING[turn.locale];
  switch (said.type) {
    case "text":
      return answerText(turn, said.text);
    case "start":
      return [await menu(turn, words.menu)];
    case "confirm":
      return [await confirm(turn, said.card, said.word)];
    case "dismiss":
      return [{ text: words.dismissed }];
    default:
      return answerClick(turn, said);
  }
}
