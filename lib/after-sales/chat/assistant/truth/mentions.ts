import { Currency } from "@/lib/core/money";
import { asRead } from "./claims";

const FIGURE = String.raw`\d+(?:,\d{3})*(?:[.,]\d+)?`;
const UNITS =
  "[Dd]ollars?|bucks|[Ee]uros?|[Pp]ounds?|[Yy]en|[Yy]uan|[Dd]inars?|cents?\\b|usd|[美欧日港]?元|英镑|美金|块";
const AMOUNT = new RegExp(
  String.raw`(?:(?<before>[$€£¥]|\b[A-Z]{3}) ?)?(?<figure>${FIGURE})(?: ?(?<after>${UNITS}|[$€£]|[A-Z]{3}\b))?`,
  "g",
);
/** A figure with no currency is money too, where it is what is refunded. */
const REFUND_OF = /(?:refund(?:ed)?(?: you| of)?|退款|退还) ?$/i;
const NOT_MONEY = /^ ?(?:[a-z-]|[件个天笔次])/i;

/** Three capitals are as likely to be USB as USD. */
const isUnit = (unit?: string) =>
  unit !== undefined && (!/^[A-Z]{3}$/.test(unit) || Currency.safeParse(unit).success);

/** The figures of money in a text, in major units. Currencies are not told apart. */
export function amountsIn(text: string): number[] {
  const read = asRead(text);
  return [...read.matchAll(AMOUNT)].flatMap(({ groups = {}, index, 0: whole }) => {
    const { before, figure = "", after } = groups;
    const isRefunded =
      REFUND_OF.test(read.slice(Math.max(0, index - 20), index)) &&
      !NOT_MONEY.test(read.slice(index + whole.length));
    if (!isUnit(before) && !isUnit(after) && !isRefunded) return [];
    return Number(figure.replace(/,(?=\d{3})/g, "").replace(",", "."));
  });
}

const LINK = /(?:[a-z]{2,20}:\/\/|mailto:|\bwww\.)[!#-'*-;=?-Z\\^-~]*[\w/=#]/gi;

/** Whatever a browser could be sent to. It reads the raw text, as the widget's Markdown does. */
export function linksIn(text: string): string[] {
  const targets = [...text.matchAll(/\]\(((?:[^\s()]|\([^\s()]*\))+)\)/g)].map(([, target = ""]) => target);
  return [...targets, ...(text.match(LINK) ?? [])];
}

const ORDER_NUMBER = /(?:#|\border (?:no\.? |number |id:? )?|订单号?:? ?)([a-z]*-?\d[\w-]{3,})/gi;

export function orderKey(orderId: string): string {
  return orderId.replace(/^#/, "").toLowerCase();
}

/** The keys of the orders that a text names: any of `known`, and whatever else is written as an order's number. */
export function ordersIn(text: string, known: string[]): string[] {
  const tokens = new Set(text.toLowerCase().split(/[^\w-]+/));
  const written = [...text.matchAll(ORDER_NUMBER)].map(([, id = ""]) => orderKey(id));
  return [...new Set([...written, ...known.map(orderKey).filter((key) => tokens.has(key))])];
}
