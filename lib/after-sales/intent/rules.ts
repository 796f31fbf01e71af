import type { Concept } from "./english";
import type { Intent } from "./intents";

/** A concept, or any one of several. */
export type Term = Concept | Concept[];

export type Rule = {
  /** Where all the terms must be: side by side and in order, in one clause, or anywhere. */
  within: "phrase" | "clause" | "message";
  terms: Term[];
  /** Concepts that stop the rule, if they are in the same clause or message. */
  unless: Concept[];
  /** One intent, or several between which only the customer can choose, or none. */
  means: Intent[];
};

function rule(within: Rule["within"]) {
  return (terms: Term[], means: Intent | Intent[], unless: Concept[] = []): Rule => ({
    within,
    terms,
    unless,
    means: [means].flat(),
  });
}

const phrase = rule("phrase");
const clause = rule("clause");
const message = rule("message");

const REFUND: Concept[] = ["refund", "refunds", "refunded"];
const REMEDY: Concept[] = ["refund", "return", "cancel", "exchange"];
const GOODS: Concept[] = ["order", "item", "delivery"];
const CHASING: Concept[] = ["where", "when", "status", "missing", "unseen", "late"];
const PLACE: Concept[] = ["address", "office", "home", "location"];

/** These set the scene for any number of requests, so no rule uses them up. */
export const SCENERY: Concept[] = ["order", "item", "want", "without"];

/** What customers ask for outright. Each rule uses up what it matches, so the narrower ones come first. */
export const REQUESTS: Rule[] = [
  // "I don't want a refund", "don't cancel it"
  phrase(["without", [...REMEDY, "credit", "change"]], [], ["still"]),
  message(["no", "refund", ["exchange", "another"]], "exchange", ["or"]),
  phrase(["without", "talk", ["person", "somebody"]], []),
  phrase(["without", "person"], []),

  // Near misses: the words of a request, about something else
  clause(["elsewhere", [...REMEDY, ...REFUND, "change", "status"]], "other", ["order", "item"]),
  clause(["policy", [...REMEDY, ...REFUND, "delivery", "arrive", "when"]], "question"),
  clause(["supposing", [...REMEDY, ...REFUND, "when"]], "question", ["want", "check", "status", "order"]),
  clause(["cost", ["cancel", "return", "exchange"]], "question", ["faulty", "misfit"]),
  phrase(["when", "refunds"], "question"),
  clause(["cancel", "account"], "question", ["order"]),
  clause(["change", "contactDetail"], "question", ["address"]),

  // Money that is owed already, then money that is asked for
  clause(["want", "refund", ["missing", "late"], GOODS], "refund", [
    "where",
    "when",
    "status",
    "already",
    "check",
  ]),
  message([REFUND, "unseen"], "refund_status", ["faulty", "delivery"]),
  phrase(
    [
      ["want", "get"],
      ["refund", "refunded"],
    ],
    "refund",
    [...CHASING, "check", "already", "still"],
  ),
  clause([REFUND, [...CHASING, "still", "already", "check", "arrive"]], "refund_status", [
    "faulty",
    "delivery",
  ]),
  clause([REFUND, ["where", "when", "status"]], "refund_status"),
  clause(["problem", "refund"], "refund_status", ["want", "get", ...GOODS]),
  phrase(["without", "refunded"], "refund_status"),
  message(
    [
      ["returned", "cancelled"],
      ["money", ...REFUND],
      [...CHASING, "still"],
    ],
    "refund_status",
    ["faulty"],
  ),
  message([REFUND, [...CHASING, "still"]], "refund_status", [...GOODS, "want"]),
  clause(["money", ["where", "when", "missing", "unseen"]], "refund_status", ["order"]),
  phrase(["no", "refund"], "refund_status", ["want"]),
  clause(
    [
      ["return", "returned"],
      ["status", "where"],
    ],
    "refund_status",
  ),

  // Changes to an order or an account
  clause(["default", PLACE], "change_default_address"),
  clause([["change", "add"], "address", "account"], "change_default_address", ["order"]),
  clause(["note"], "note"),
  clause([["change", "exchange", "wrong", "different", "add"], "address"], "change_address"),
  clause([["sendTo", "change"], PLACE], "change_address", ["when", "variant", "item"]),
  clause(["sendTo", "different"], "change_address"),
  clause(["redirect"], "change_address"),
  message(["address", ["change", "wrong"]], "change_address"),
  clause([["change", "exchange", "payWith", "wrong", "different"], "payment"], "change_payment", [
    ...REFUND,
    "topic",
  ]),
  clause(["payWith", "different"], "change_payment"),
  phrase(["change", "money"], "change_payment"),
  message(["change", ["variant", "item"], ["faulty", "misfit", "shipped"]], "exchange"),
  clause(["change", ["variant", "item"]], "change_items"),
  clause(["add", ["order", "item", "variant"]], "change_items", [...REMEDY, "buy"]),
  phrase(["change", "order"], "change_items"),

  clause(["cancel"], "cancel_order"),
  clause(["want", "cancelled"], "cancel_order", ["check", "status"]),
  clause(["exchange"], "exchange"),
  message(["another", ["faulty", "misfit", "return", "want", "without"]], "exchange", ["buy"]),
  clause(["return"], "return"),
  clause([["refund", "credit"]], "refund"),
  clause(["want", ["refunded", "refunds"]], "refund"),

  clause(["talk", ["person", "somebody"]], "human"),
  clause(["callMe"], "human"),
  clause([["without", "no"], "robot"], "human"),

  clause([CHASING, GOODS], "order_status", ["buy", "supposing", "cost", "policy", "topic"]),
  clause(
    [
      ["when", "late"],
      ["arrive", "shipped"],
    ],
    "order_status",
    ["supposing", "topic"],
  ),
];

/** What a message that asks for nothing outright most likely wants. The first that matches decides. */
export const HINTS: Rule[] = [
  message(["person"], "human"),
  message(["overcharged"], "refund"),
  message(["refunded"], "refund_status"),
  message([["returned", "cancelled"], "money"], "refund_status"),
  message([["faulty", "misfit"], "change"], "exchange"),
  message(
    [["faulty", "misfit"]],
    ["return", "exchange", "refund"],
    ["topic", "account", "payment", "contactDetail"],
  ),
  message(["regret", ["shipped", "arrive"]], "return"),
  message(["regret", "order"], "cancel_order"),
  message(["regret"], ["cancel_order", "return"], ["account"]),
  message([["policy", "buy", "cost", "contactDetail", "refunds"]], "question"),
  message([CHASING, [...GOODS, "arrive", "shipped"]], "order_status"),
  message([["topic", "account", "payment", "supposing", "shippingCost"]], "question"),
  message(["elsewhere"], "other"),
  message(["returned"], ["refund_status", "return"]),
  message(
    [["check", "still", "arrive", "shipped", "cancelled", "already", "problem"], "order"],
    "order_status",
  ),
  message([["missing", "shipped"]], "order_status"),
  message(["address"], ["change_address", "change_default_address"]),
  message(["another"], "exchange"),
  message(["change", "order"], ["change_items", "change_address", "change_payment"]),
  message(["want", "money"], "refund"),
  message([["delivery", "variant"]], "question"),
];

/** What a few words mean only when they are all that is said: "no" is an answer, and "no idea why" is not. */
export const BRIEF_REPLIES: Rule[] = [
  message([["status", "late", "arrive"]], "order_status"),
  message([["somebody", "talk"]], "human"),
  message([["no", "without"]], "no"),
  message(["order"], ["order_status", "cancel_order", "return"]),
  message(["thanks"], "thanks"),
  message(["yes"], "yes"),
  message(["greeting"], "greeting"),
];

/** A request takes in those that are part of it: a return ends in a refund, and an exchange starts with a return. */
export const INCLUDES: Partial<Record<Intent, Intent[]>> = {
  exchange: ["return"],
  return: ["refund"],
  cancel_order: ["refund"],
  refund_status: ["refund"],
};
