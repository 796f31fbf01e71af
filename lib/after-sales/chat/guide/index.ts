import { explainRefusal } from "../../actions";
import { GUIDE_WORDING } from "../../wording/guide";
import { ordersContent } from "../lookups";
import type { Content } from "../messages";
import { confirm } from "../propose";
import type { OpenTurn } from "../turn-context";

export async function guide(turn: OpenTurn): Promise<Content[]> {
  const { said, locale } = turn;
  if (said.type === "confirm") return [await confirm(turn, said.card, said.word)];
  if (said.type === "dismiss") return [{ text: GUIDE_WORDING[locale].dismissed }];
  const orders = await ordersContent(turn);
  return [orders.kind === "ok" ? orders.value : { text: explainRefusal(orders.failure, locale) }];
}
