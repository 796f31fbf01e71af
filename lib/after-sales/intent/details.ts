import type { Concept } from "./english";
import { findMentions, type Mention } from "./mentions";

/** "Not home", "instead of the office", "not to my home". */
const NEGATION_REACH = 1;

const SHIPPING_AS_WELL =
  /\b(?:and|plus|including|with) (?:the |my )?(?:shipping|delivery|postage)|(?:fees?|costs?|charges?|shipping|postage) (?:too|as well)|[和连含括][运邮]费|费也/i;

/** The mentions of each clause, less those that the customer turns down. */
function affirmed(text: string): Mention[][] {
  return findMentions(text).clauses.map((mentions) => {
    let negatedUntil = -1;
    return mentions.filter(({ concept, start, end }) => {
      const isNegated = start <= negatedUntil;
      if (concept === "without") negatedUntil = end + NEGATION_REACH;
      if (concept === "no") negatedUntil = Math.max(negatedUntil, end);
      return !isNegated;
    });
  });
}

function says(text: string, wanted: Concept): boolean {
  return affirmed(text).some((mentions) => mentions.some(({ concept }) => concept === wanted));
}

/** Which order is meant without a number: "my last order", "最早的订单". "Last week" names none. */
export function readOrderReference(text: string): "latest" | "earliest" | undefined {
  for (const mentions of affirmed(text)) {
    const orders = new Set(mentions.filter(({ concept }) => concept === "order").map(({ start }) => start));
    for (const { concept, end } of mentions) {
      const isAdjective = orders.has(end) || orders.has(end + 1);
      if (isAdjective && (concept === "latest" || concept === "earliest")) return concept;
    }
  }
  return undefined;
}

/** Orders are listed newest first. "The last one" could be either end, so it is neither. */
const PLACES_IN_LIST: [RegExp, number][] = [
  [/^(?:first|1st|top|latest|newest|(?:most )?recent|第[一1]|最[近新]|最上面)$/, 0],
  [/^(?:second|2nd|第[二2])$/, 1],
  [/^(?:third|3rd|第[三3])$/, 2],
  [/^(?:oldest|earliest|bottom|最早|最下面)$/, -1],
];
const AROUND_A_PLACE = /\b(?:the|one|please|it'?s)\b|[的那]一?|[就是个单吧\p{P}]/gu;

/** The index that a bare "the second one" or "最近那个" means. */
export function readPlaceInList(text: string): number | undefined {
  const place = text.normalize("NFKC").toLowerCase().replace(AROUND_A_PLACE, "").trim();
  return PLACES_IN_LIST.find(([words]) => words.test(place))?.[1];
}

const EVERY_ITEM =
  /(?<!\bnot |不是)(?:\b(?:everything|both|all (?:of (?:it|them)|(?:the )?items)|^all$)\b|全部|所有|整单|都[退换])|(?<!\bnot the )\b(?:whole|entire) order\b/im;

export function asksForEveryItem(text: string): boolean {
  return EVERY_ITEM.test(text);
}

/** The saved address that is meant. In "from home to the office" it is the later one. */
export function readAddressLabel(text: string): "office" | "home" | undefined {
  return affirmed(text)
    .flat()
    .map(({ concept }) => concept)
    .findLast((concept) => concept === "office" || concept === "home");
}

/** Whether a refund is asked for the cost of shipping, and not for the goods as well. */
export function asksForShippingOnly(text: string): boolean {
  return says(text, "shippingCost") && !SHIPPING_AS_WELL.test(text);
}

const REMEDIES: Concept[] = ["refund", "refunds", "refunded", "return", "exchange"];

/** Words that the lexicon does not take for a remedy. */
const ABOUT_REMEDIES =
  /\b(?:returns|exchanges|returnable|(?:non-?)?refundable|restock\w*|final sale)\b|无理由/i;

export function speaksOfRemedy(text: string): boolean {
  return ABOUT_REMEDIES.test(text) || REMEDIES.some((concept) => says(text, concept));
}

/** Whether a question is about the terms of refunds and returns, as against how to go about one or how long it takes. */
export function asksAboutTerms(text: string): boolean {
  return speaksOfRemedy(text) && (says(text, "policy") || says(text, "cost") || says(text, "shippingCost"));
}

export function asksForStoreCredit(text: string): boolean {
  return says(text, "credit");
}

const FIGURE = String.raw`(\d{1,6}(?:\.\d{1,2})?)(?![\d,.]\d|\d)`;
const MONEY = String.raw`(?:[$€£¥]\s?${FIGURE}|${FIGURE}\s?(?:dollars?|euros?|pounds?|usd|eur|gbp|元|块|美元))`;
const AMOUNT_ASKED = new RegExp(
  String.raw`(?:\b(?:refund|credit|compensat\w+|give)(?: me| of)?|退款?|补偿|赔偿?)我?\s?${MONEY}|(?<![\d,.])${MONEY} (?:back|refund|as|off|goodwill)`,
  "i",
);

/** The figure in "refund me $5" or "补偿我 20 元". A price that is only mentioned is none. */
export function readAmount(text: string): string | undefined {
  return AMOUNT_ASKED.exec(text.normalize("NFKC"))?.slice(1).find(Boolean);
}

export function saysOrderedByMistake(text: string): boolean {
  return /\b(?:mistake|accident\w*|twice|duplicate|wrong)\b|[下拍买点选]错|误[下拍购]|重复/i.test(text);
}
