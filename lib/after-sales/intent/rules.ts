import type { Concept } from "./english";
import type { Intent } from "./intents";
import { clause, message, phrase, type Rule } from "./rule";

const REFUND = "refund|refunds|refunded";
const REMEDY = "refund|return|cancel|exchange";
const GOODS = "order|item|delivery";
const ASKING = "where|when|status";
const CHASING = `${ASKING}|missing|unseen|late`;
const PLACE = "address|office|home|location";
const UNFIT = "faulty|misfit";

/** These set the scene for any number of requests, so no rule uses them up. */
export const SCENERY: Concept[] = ["order", "item", "want", "without"];

/** What customers ask for outright. Each rule uses up what it matches, so the narrower ones come first. */
export const REQUESTS: Rule[] = [
  // What is turned down: "I don't want a refund", "don't cancel it"
  phrase(`without ${REMEDY}|credit|change|person !still`),
  phrase("without talk person|somebody"),
  message("no refund exchange|another !or", "exchange"),

  // Near misses: the words of a request, about something else
  clause(`elsewhere ${REMEDY}|${REFUND}|change|${CHASING} !order|item`, "other"),
  clause(`policy ${REMEDY}|${REFUND}|delivery|arrive|when`, "question"),
  clause(`supposing ${REMEDY}|${REFUND}|when !want|check|status|order|still`, "question"),
  clause(`cost return|exchange !${UNFIT}|want|order|variant|another`, "question"),
  clause("cost cancel !order", "question"),
  clause("cost cancel !want", "question"),
  clause(`when takes ${REFUND} !get|arrive|order`, "question"),
  phrase("when refunds", "question"),
  clause("cancel account !order", "question"),
  clause("change contactDetail !address", "question"),

  // Money that is asked for, and money that is owed already
  phrase("missing refund !want", "refund_status"),
  clause(`want refund missing|late ${GOODS} !${ASKING}|already|check`, "refund"),
  phrase(`refund order|item !${ASKING}|already|check|late|unseen|get|without`, "refund"),
  phrase(`item|order unseen !${REFUND}|money|returned`, "order_status"),
  message(`${REFUND} unseen !faulty|delivery`, "refund_status"),
  message(`refund already ${CHASING} !${UNFIT}|delivery`, "refund_status"),
  phrase(`want|get refund|refunded !${CHASING}|check|already`, "refund"),
  clause(`${REFUND} ${CHASING}|still|already|check|arrive|shipped !faulty|delivery`, "refund_status"),
  clause(`${REFUND} ${ASKING}`, "refund_status"),
  clause(`problem refund !want|get|${GOODS}`, "refund_status"),
  phrase("without refunded", "refund_status"),
  phrase("no refund !want", "refund_status"),
  message(`returned|cancelled money|${REFUND} ${CHASING}|still !faulty`, "refund_status"),
  message(`returned ${CHASING} !exchange|another|return`, "refund_status"),
  message(`${REFUND} ${CHASING}|still !${GOODS}|want`, "refund_status"),
  clause("money where|when|missing|unseen !order", "refund_status"),
  clause("return status|where !want", "refund_status"),

  // Changes to an order or an account
  clause(`default ${PLACE}`, "change_default_address"),
  clause("change|add address account !order", "change_default_address"),
  clause("add note", "note"),
  clause("note", "note"),
  clause(`change payment credit !${REFUND}`, "change_payment"),
  message("change address payment !topic|refund|payWith", "change_address", "change_payment"),
  clause("change|exchange|wrong|different|add|missing address !when|status", "change_address"),
  clause(`sendTo|change ${PLACE} !when|variant|item`, "change_address"),
  clause("sendTo different", "change_address"),
  phrase("wrong|different location", "change_address"),
  clause("redirect", "change_address"),
  message("address change|wrong", "change_address"),
  clause(`change|exchange|payWith|wrong|different payment !${REFUND}|topic|cost`, "change_payment"),
  clause("payWith different", "change_payment"),
  clause("payOtherwise", "change_payment"),
  phrase("change money", "change_payment"),
  message(`change variant|item ${UNFIT}|shipped|inHand|regret`, "exchange"),
  message("change|different inHand want !address|payment|return|refund", "exchange"),
  clause("change variant|item", "change_items"),
  phrase("remove order", "cancel_order"),
  clause(`add|remove order|item|variant !${REMEDY}|buy`, "change_items"),
  phrase("change order", "change_items"),

  // Remedies
  clause("cancel", "cancel_order"),
  clause("want cancelled !check|status", "cancel_order"),
  clause("exchange", "exchange"),
  message(`another ${UNFIT}|return|want|without|inHand !buy`, "exchange"),
  clause("return", "return"),
  clause("refund|credit", "refund"),
  clause("want refunded|refunds", "refund"),
  clause("want|get|talk money back", "refund"),

  clause("talk person|somebody", "human"),
  phrase("want|get person", "human"),
  clause("callMe", "human"),
  clause("without|no robot", "human"),

  clause(`${CHASING} ${GOODS} !buy|supposing|cost|policy|topic`, "order_status"),
  clause("when|late arrive|shipped !supposing|topic", "order_status"),
];

/** What a message that asks for nothing outright most likely wants. The first that matches decides. */
export const HINTS: Rule[] = [
  phrase("want|get somebody", "human"),
  message("person want|problem|order|where|without|unable", "human"),
  message("overcharged", "refund"),
  message("refunded", "refund_status"),
  message("returned|cancelled money", "refund_status"),
  message(`${UNFIT} change|different`, "exchange"),
  message(`${UNFIT} !topic|account|payment|contactDetail`, "return", "exchange", "refund"),
  message("regret shipped|inHand", "return"),
  message("regret order", "cancel_order"),
  message("regret !account", "cancel_order", "return"),
  message("policy|buy|cost|contactDetail|refunds", "question"),
  message(`${CHASING} ${GOODS}|arrive|shipped !supposing`, "order_status"),
  message("topic|account|payment|supposing|shippingCost", "question"),
  message("elsewhere", "other"),
  message("returned", "refund_status", "return"),
  message("missing|shipped", "order_status"),
  message("address order !account", "change_address"),
  message("address", "change_address", "change_default_address"),
  message("another", "exchange"),
  message("change order", "change_items", "change_address", "change_payment"),
  message("want money", "refund"),
  message("delivery|arrive|late no|still|already|elapsed|problem|check", "order_status"),
  message("elapsed still|already", "order_status"),
  message("when takes", "order_status"),
  message("status|late", "order_status"),
  // Showing an order changes nothing, so it is the safe answer to whatever else is said of one.
  message("order !without|no", "order_status"),
  message("order still|elapsed|arrive|check", "order_status"),
  message("delivery|variant", "question"),
];

/** What a few words mean only when they are all that is said: "no" is an answer, and "no idea why" is not. */
export const BRIEF_REPLIES: Rule[] = [
  message("person|somebody|talk", "human"),
  message("where|arrive|elapsed", "order_status"),
  message("when want|get", "order_status"),
  message("change", "exchange", "change_items", "change_address"),
  message("no|without !doubt", "no"),
  message("thanks", "thanks"),
  message("yes", "yes"),
  message("greeting", "greeting"),
];

/** A request takes in those that are part of it: a return ends in a refund, and an exchange starts with a return. */
export const INCLUDES: Partial<Record<Intent, Intent[]>> = {
  exchange: ["return"],
  return: ["refund"],
  cancel_order: ["refund"],
  refund_status: ["refund"],
};
