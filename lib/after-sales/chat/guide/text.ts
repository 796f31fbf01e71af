import { asksAboutTerms, readPlaceInList, speaksOfRemedy } from "../../intent/details";
import type { Intent } from "../../intent/intents";
import { optionNamedIn } from "../../intent/options";
import { readIntents } from "../../intent/read-intents";
import { policyInWords } from "../../policy";
import { linesNamedIn } from "../../refund/propose-by-rules";
import { GUIDE_WORDING } from "../../wording/guide";
import { listOrders } from "../lookups";
import type { Content } from "../messages";
import { LONGEST_MESSAGE } from "../own-message";
import type { OpenTurn } from "../turn-context";
import { type Topic, topicsOf, type Wish } from "../wish";
import { choices, isOpenTo, menu, offeredTopics } from "./choices";
import { carryOn, type OpenPicker, openPicker, pickOrder, skip } from "./clicks";
import { stillWanted } from "./interrupted";
import { pursue } from "./pursue";
import { ordersNamed } from "./which-order";
import { asStageAllows } from "./which-swap";

const AGREES =
  /^\W*(?:yes|yeah|yep|ok|okay|sure|(?:i )?confirm(?:ed)?|go ahead|do it)\b|^(?:我?确[认定]|好的|是的)/i;
/** "Yes, cancel it" is an answer to the card. Anything longer may ask for something else. */
const BRIEF = /^\D{0,24}$/;

/** A person is called at once, and a change of items bars every other change, so it goes last. */
const PLACE: Partial<Record<Topic, number>> = { human: -1, change_items: 1 };

/** "It is broken" can answer a question about items, but not one about these. */
const NOT_ABOUT_GOODS: Topic[] = [
  "order_status",
  "change_address",
  "change_default_address",
  "change_payment",
];
const LONGEST_OPTION = 30;

export async function answerText(turn: OpenTurn, text: string): Promise<Content[]> {
  const reading = readIntents(text);
  const intents: Intent[] = reading.kind === "sure" ? reading.intents : [];
  const topics = topicsOf(intents).toSorted((a, b) => (PLACE[a] ?? 0) - (PLACE[b] ?? 0));
  if (agreesToCard(turn, text, intents)) return [{ text: GUIDE_WORDING[turn.locale].useTheCard }];

  const picker = openPicker(turn);
  const between = reading.kind === "unsure" ? topicsOf(reading.between) : [];
  const answered =
    picker && !isBesideThePoint(picker, between) && (await answerInWords(turn, picker, text, intents));
  if (answered) return answered;
  const waitingAfter = (others: Topic[]) => (picker ? stillWanted(turn, picker.card, text, others) : []);
  if (reading.kind === "unsure") return [await askWhich(turn, text, between, await waitingAfter(between))];
  if (topics.length === 0) return converse(turn, text, reading.intents[0]);

  const answer = intents.includes("question") ? await answerQuestion(turn, text) : null;
  const atHand = orderAtHand(turn);
  const wishes: Wish[] = [];
  for (const topic of topics) wishes.push(await asStageAllows(turn, { topic, words: text }, atHand));
  const asked = wishes.map(({ topic }) => topic);
  // Calling a person brings no card, so the picker stays as it is.
  const waiting = asked.every((topic) => topic === "human") ? [] : await waitingAfter(asked);
  const { replies } = await pursue(turn, [...wishes, ...waiting], atHand);
  return answer ? [answer, ...replies] : replies;
}

function awaitingConfirmation({ open }: OpenTurn): Topic[] {
  return open.flatMap(({ card }) => (card.type === "confirm" ? card.request.action : []));
}

function agreesToCard(turn: OpenTurn, text: string, intents: Intent[]): boolean {
  const awaiting = awaitingConfirmation(turn);
  if (awaiting.length === 0 || intents.includes("question")) return false;
  if (!intents.includes("yes") && !AGREES.test(text)) return false;
  const topics = topicsOf(intents);
  if (topics.length === 0) return !intents.includes("thanks");
  return BRIEF.test(text) && topics.every((topic) => awaiting.includes(topic));
}

/** The order of the last answer, which "cancel it" means. */
function orderAtHand({ history }: OpenTurn): string | undefined {
  const card = history.findLast(({ author }) => author !== "customer")?.card;
  if (card?.type === "confirm") return "order_id" in card.request ? card.request.order_id : undefined;
  if (card && "wishes" in card) return card.wishes[0]?.order_id;
  return card && "order_id" in card ? card.order_id : undefined;
}

function isBesideThePoint({ card }: OpenPicker, between: Topic[]): boolean {
  const topic = card.type === "choices" ? undefined : card.wishes[0]?.topic;
  return (
    topic !== undefined && NOT_ABOUT_GOODS.includes(topic) && between.length > 0 && !between.includes(topic)
  );
}

/** By itself, "gift card" or "the black colour" would read as a question for the help articles. */
function namesAnOption({ card }: OpenPicker, text: string): boolean {
  if (text.length > LONGEST_OPTION || /[?？]/.test(text)) return false;
  const isAmong = (options: { label: string }[]) =>
    optionNamedIn(text, options, ({ label }) => label) !== undefined;
  if (card.type === "methods") return isAmong(card.methods);
  return card.type === "variants" && card.units.some(({ options }) => isAmong(options));
}

/** Null unless the text is an answer to the open picker. */
async function answerInWords(turn: OpenTurn, picker: OpenPicker, text: string, intents: Intent[]) {
  const { card } = picker;
  const topics = topicsOf(intents);
  const withText = (wish: Wish) => ({
    ...wish,
    words: `${wish.words}\n${text}`.trim().slice(-LONGEST_MESSAGE),
  });
  const [first, ...later] = card.wishes;
  const wish = card.type === "choices" ? card.wishes.find(({ topic }) => topic === topics[0]) : first;

  // A bare "my last order" reads as a question about its status.
  const isBeside = (topic: Topic) =>
    topic !== wish?.topic && !(card.type === "orders" && topic === "order_status");
  if (topics.some(isBeside) || (card.type === "choices" && !wish)) return null;
  const mayAnswer = (intent: Intent) =>
    intent === "other" || (intent === "question" && namesAnOption(picker, text));
  if (topics.length === 0 && !intents.every(mayAnswer)) return null;

  const listed = await listOrders(turn);
  if (listed.kind === "failed") return null;
  const { named, unknown } = ordersNamed(text, listed.value);
  if (card.type === "orders") {
    const place = readPlaceInList(text);
    const placed = place === undefined ? undefined : card.orders.at(place);
    if (placed) return pickOrder(turn, { ...picker, card }, placed.id);
    const offered = listed.value.filter(({ id }) => card.orders.some((order) => order.id === id));
    const withItem = offered.filter((order) => linesNamedIn(text, order).length > 0);
    const [meant, ...more] = named.length > 0 ? named : withItem;
    if (meant && more.length === 0) return pickOrder(turn, { ...picker, card }, meant.id, text);
    if (unknown) return [{ text: GUIDE_WORDING[turn.locale].unknownOrder, card }];
    return wish && topics.includes(wish.topic) ? carryOn(turn, picker, [withText(wish), ...later]) : null;
  }
  if (!wish) return null;
  const isElsewhere = (unknown && topics.length > 0) || named.some(({ id }) => id !== wish.order_id);
  const answer = isElsewhere ? await asStageAllows(turn, { topic: wish.topic, words: text }) : withText(wish);
  return carryOn(turn, picker, [answer, ...(card.type === "choices" ? (card.later ?? []) : later)]);
}

/** Of what the message may mean, only what one of the orders that it may be about allows. */
async function askWhich(turn: OpenTurn, text: string, between: Topic[], later: Wish[]): Promise<Content> {
  const offered = await offeredTopics(turn);
  const listed = await listOrders(turn);
  const all = listed.kind === "ok" ? listed.value : [];
  const { named } = ordersNamed(text, all);
  const orders = named.length > 0 ? named : all;
  const isPossible = (topic: Topic) =>
    topic === "change_default_address" ||
    listed.kind === "failed" ||
    orders.some((order) => isOpenTo(turn, topic, order));
  const topics = between.filter((topic) => offered.includes(topic) && isPossible(topic));
  const alternatives = [...new Set<Topic>([...topics, "human"])];
  return choices(GUIDE_WORDING[turn.locale].unsure, alternatives, { words: text }, later);
}

async function converse(turn: OpenTurn, text: string, intent: Intent): Promise<Content[]> {
  const words = GUIDE_WORDING[turn.locale];
  const picker = openPicker(turn);
  // A menu would take the place of the open question, and of the wishes that wait behind it.
  const isAsking = picker && (picker.card.type !== "choices" || picker.card.later?.length);
  const offer = async (text: string) => [isAsking ? { text: words.pickOnCard } : await menu(turn, text)];
  switch (intent) {
    case "greeting":
      return offer(words.greeting);
    case "thanks":
      return [{ text: words.welcome }];
    case "yes":
      return [picker ? { text: words.pickOnCard } : await menu(turn, words.menu)];
    case "no":
      if (picker) return skip(turn, picker);
      return [{ text: awaitingConfirmation(turn).length > 0 ? words.useNotNow : words.allRight }];
    default: {
      const answer = await answerQuestion(turn, text);
      return answer ? [answer] : offer(intent === "question" ? words.noArticle : words.notUnderstood);
    }
  }
}

/** The terms of refunds come from the policy that is enforced, whatever an article says of them. */
async function answerQuestion(turn: OpenTurn, question: string): Promise<Content | null> {
  const terms = { text: policyInWords(turn.preview.policy, turn.locale) };
  if (asksAboutTerms(question)) return terms;
  return (await fromArticles(turn, question)) ?? (speaksOfRemedy(question) ? terms : null);
}

async function fromArticles({ office, conversation }: OpenTurn, question: string): Promise<Content | null> {
  const [best] = await office.agent.articles.search(conversation.workspaceId, question, 1);
  return best ? { text: best.excerpt, sources: [{ kind: "article", id: best.id, title: best.title }] } : null;
}
