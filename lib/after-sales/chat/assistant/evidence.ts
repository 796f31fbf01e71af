import type { ToolResult } from "@/lib/agent/context/entries";
import { errorCodes } from "@/lib/agent/loop/handbook";
import { readIntents } from "../../intent/read-intents";
import type { Card } from "../messages";
import { runsOn } from "../open-cards";
import type { OpenTurn } from "../turn-context";
import { FAILURES } from "./failures";
import { type Found, foundIn } from "./findings";
import { deedsOf, type LedgerRequest, readRequests } from "./requests";
import { amountsIn, ordersIn } from "./truth/mentions";
import type { Deed, Evidence } from "./truth/screen";

/** The intents of a message that follows up on a request, rather than making another. */
const FOLLOWING_UP = ["refund_status", "order_status", "question", "thanks", "yes", "other"];

function unconfirmed(card: Card | undefined): Deed[] {
  if (card?.type !== "confirm") return [];
  const orderId = "order_id" in card.request ? card.request.order_id : null;
  const deed: Deed = { action: card.request.action, orderId, progress: "nothing", paid: [] };
  return card.total ? [deed, { ...deed, action: "refund" }] : [deed];
}

/** Only the fields that code has formatted: a title could hold any figure. */
function amountsOn(card: Card | undefined): string[] {
  if (card?.type === "confirm") return card.working.concat(card.total ?? []).map(({ value }) => value);
  if (card?.type === "refunds") return card.refunds.map(({ value }) => value);
  return card?.type === "orders" ? card.orders.map(({ total }) => total) : [];
}

/** The orders that the turn looked at or the customer named, or else that of the request which they follow up. */
function focusOf({ history }: OpenTurn, found: Found[], requests: LedgerRequest[]): string[] {
  const heard = history.at(-1)?.text ?? "";
  const known = requests.flatMap(({ orderId }) => orderId ?? []);
  const inTurn = [...found.flatMap(({ focus }) => focus), ...ordersIn(heard, known)];
  if (inTurn.length > 0) return inTurn;

  const reading = readIntents(heard);
  if (reading.kind !== "sure" || !reading.intents.every((intent) => FOLLOWING_UP.includes(intent))) return [];
  const runIds = runsOn(history.findLast(({ card }) => card)?.card);
  return requests.flatMap(({ runId, orderId }) => (runIds.includes(runId) && orderId) || []);
}

/** What a text may say at this moment. `results` are this turn's. */
export async function evidenceFor(turn: OpenTurn, results: ToolResult[]): Promise<Evidence> {
  const { office, conversation, history, open } = turn;
  const [requests, transcript] = await Promise.all([
    readRequests(turn),
    office.agent.transcripts.current(conversation),
  ]);
  const allResults = transcript
    .flatMap((entry) => (entry.kind === "follow_up" ? entry.results : []))
    .concat(results);
  const foundNow = foundIn(results.map(({ keep }) => keep));
  const foundEver = foundIn(allResults.map(({ keep }) => keep));
  const newCards = foundNow.map(({ shows }) => shows?.card);

  const deeds = [
    // A cancellation stays true. A refund can be reversed, so an earlier reading of one proves nothing.
    ...foundEver.flatMap((found) => found.deeds).filter(({ action }) => action !== "refund"),
    ...[...newCards, ...open.map(({ card }) => card)].flatMap(unconfirmed),
    ...requests.flatMap(deedsOf),
    ...foundNow.flatMap((found) => found.deeds),
  ];
  const trustedTexts = [
    ...requests.map(({ tracker }) => tracker.detail),
    ...[...newCards, ...history.map(({ card }) => card)].flatMap(amountsOn),
    ...history.flatMap(({ author, text }) => (author === "staff" ? text : [])),
    ...allResults.flatMap(({ error, text }) => (error && error in FAILURES ? text : [])),
  ];
  return {
    deeds,
    focus: focusOf(turn, foundNow, requests),
    amounts: [
      ...trustedTexts.flatMap(amountsIn),
      ...foundEver.flatMap(({ amounts }) => amounts),
      ...deeds.flatMap(({ paid }) => paid),
    ],
    askedAmounts: history.flatMap(({ typed, text }) => (typed ? amountsIn(text) : [])),
    links: foundEver.flatMap(({ links }) => links),
    // A code that is also an ordinary word is not looked for.
    codes: errorCodes(FAILURES).filter((code) => code.includes("_")),
  };
}
