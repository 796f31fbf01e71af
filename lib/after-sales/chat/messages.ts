import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Address } from "../account";
import { ActionRequest } from "../actions/request";
import { Reason } from "../refund/reason";
import { Locale } from "../wording";
import { AMOUNT, LONGEST_MESSAGE, MOST_UNITS } from "./own-message";
import { Topic, Wish } from "./wish";

// What passes between customer and assistant. Amounts on cards are already formatted, so the widget
// needs no table of currencies.

const text = z.string().trim().min(1).max(LONGEST_MESSAGE);
const units = z.array(Identifier).min(1).max(MOST_UNITS);

/** `card` is the sequence of the message that holds the card. */
function click<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.strictObject({ type: z.literal(type), card: z.int32().positive(), ...fields });
}

/** All that a customer can say. Only `confirm`, a click on a card, ever moves money or changes an order. */
export const Said = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text }),
  /** Asks for the menu. */
  z.strictObject({ type: z.literal("start") }),
  click("topic", { topic: Topic }),
  click("order", { order_id: Identifier }),
  click("other_order", {}),
  click("items", { item_ids: units, reason: Reason.optional(), method_id: Identifier.optional() }),
  click("shipping", { reason: Reason, method_id: Identifier.optional() }),
  click("amount", { amount: z.string().regex(AMOUNT), reason: Reason, method_id: Identifier.optional() }),
  click("variants", { new_item_ids: units }),
  click("address", { address: Address.strict() }),
  click("method", { method_id: Identifier }),
  click("note", { text }),
  /** Leaves a picker unanswered, and goes on to the next wish. */
  click("skip", {}),
  click("confirm", { word: z.string().max(40).optional() }),
  click("dismiss", {}),
]);
export type Said = z.infer<typeof Said>;
export type Click = Extract<Said, { card: number }>;

/** The input of a `chat` run. */
export const Turn = z.object({ key: z.string(), locale: Locale, said: Said });
export type Turn = z.infer<typeof Turn>;

const Row = z.object({ label: z.string(), value: z.string() });
const Option = z.object({ id: z.string(), label: z.string() });

/** A card that asks something. The answer belongs to the first of its wishes, and the others wait their turn. */
function picker<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.object({ type: z.literal(type), wishes: z.array(Wish), ...fields });
}

/** Its wishes are alternatives, and a click picks one. `later` are those that wait. */
const ChoicesCard = picker("choices", { later: z.array(Wish).optional() });

const OrdersCard = picker("orders", {
  orders: z.array(
    z.object({ id: z.string(), placed_at: z.string(), total: z.string(), titles: z.array(z.string()) }),
  ),
  /** The run that is waiting to be told, where it is one that asks. */
  for_run: z.string().optional(),
});

const ItemsCard = picker("items", {
  order_id: z.string(),
  items: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      variant: z.string(),
      unit_price: z.string(),
      /** Units that can still be picked, and how many of them the customer's words named. */
      available: z.int(),
      selected: z.int(),
    }),
  ),
  /** What a refund can be for. The first is chosen to begin with, as is the first of `methods`. */
  scopes: z.array(z.enum(["items", "shipping", "amount"])),
  currency: z.string(),
  amount: z.string(),
  /** Empty where none is needed. */
  reasons: z.array(z.object({ id: Reason, label: z.string() })),
  reason: Reason.nullable(),
  /** Where the money can go. An empty id is the original payment. */
  methods: z.array(Option),
});

/** One entry for each unit that is swapped. */
const VariantsCard = picker("variants", {
  units: z.array(
    z.object({
      title: z.string(),
      variant: z.string(),
      options: z.array(Option),
      selected: z.string().nullable(),
    }),
  ),
});

const AddressCard = picker("address", {
  saved: z.array(z.object({ label: z.string(), text: z.string(), address: Address })),
  country: z.string(),
});

const MethodsCard = picker("methods", { methods: z.array(Option) });

const NoteCard = picker("note", { text: z.string() });

const StatusCard = z.object({
  type: z.literal("status"),
  order_id: z.string(),
  stage: z.string(),
  /** Each is a moment. Which day that is depends on the reader's time zone. */
  dates: z.array(z.object({ label: z.string(), at: z.string() })),
  rows: z.array(Row),
  parcels: z.array(z.object({ label: z.string(), status: z.string(), url: z.string().nullable() })),
});

/** `refunds` are the shop's records when it was asked. `run_ids` are requests that had not gone through by then. */
const RefundsCard = z.object({
  type: z.literal("refunds"),
  order_id: z.string(),
  refunds: z.array(Row.extend({ at: z.string() })),
  run_ids: z.array(z.string()),
});

const ConfirmCard = z.object({
  type: z.literal("confirm"),
  title: z.string(),
  rows: z.array(Row),
  working: z.array(Row),
  total: Row.nullable(),
  note: z.string(),
  /** What must be typed into the card, where the risk is high. */
  word: z.string().nullable(),
  expires_at_ms: z.int(),
  /** What a click asks for. It is read from our record of the card, never from the browser. */
  request: ActionRequest,
  /** The customer's own words, for whoever approves a refund. */
  words: z.string(),
});

/** It holds no outcome: that is rendered from the ledger each time it is shown. */
const TrackerCard = z.object({ type: z.literal("tracker"), run_id: z.string() });

export const Card = z.discriminatedUnion("type", [
  ChoicesCard,
  OrdersCard,
  ItemsCard,
  VariantsCard,
  AddressCard,
  MethodsCard,
  NoteCard,
  StatusCard,
  RefundsCard,
  ConfirmCard,
  TrackerCard,
]);
export type Card = z.infer<typeof Card>;
export type CardOf<Type extends Card["type"]> = Extract<Card, { type: Type }>;
export type Picker = Extract<Card, { wishes: Wish[] }>;

export const Source = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("article"), id: z.string(), title: z.string() }),
  z.object({ kind: z.literal("order_system") }),
]);
export type Source = z.infer<typeof Source>;

/** `typed` marks the customer's own words, as against our words for a click. */
export const Content = z.object({
  text: z.string(),
  typed: z.boolean().optional(),
  card: Card.optional(),
  /** Where an answer comes from. */
  sources: z.array(Source).optional(),
  /** The sequence of the picker that this reply closes. */
  closes: z.int().optional(),
  /** The blob that holds a customer's photo: a JPEG, in base64. */
  photo: z.string().optional(),
});
export type Content = z.infer<typeof Content>;
