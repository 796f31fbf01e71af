import { z } from "zod";
import type { Intent } from "@/lib/after-sales/intent/intents";
import { readIntents } from "@/lib/after-sales/intent/read-intents";
import { findOrders, normaliseOrderNumber } from "@/lib/after-sales/order-numbers";
import { CaseId, type CaseLine, parseCase, readCaseLines } from "./case-files";
import { withProgress } from "./progress";
import type { Outcome } from "./report";

const Label = z.enum([
  "refund",
  "return",
  "cancel_order",
  "order_status",
  "refund_status",
  "change_address",
  "exchange",
  "human",
  "other",
]);
type Label = z.infer<typeof Label>;

/** Labels are coarser than our intents. Any other intent that is not a label counts as `other`. */
const FOLDED: Partial<Record<Intent, Label>> = { change_default_address: "change_address" };

const Message = z.object({
  id: CaseId,
  text: z.string(),
  origin: z.string().nullish(),
});
const IntentCase = Message.extend({ intent: Label.nullish(), acceptable: z.array(Label).nullish() }).refine(
  ({ intent, acceptable }) => intent || acceptable?.length,
  "it needs an intent, a list of acceptable ones, or order_numbers",
);
const OrderNumberCase = Message.extend({ order_numbers: z.array(z.string()) });

type Case = (z.infer<typeof IntentCase> | z.infer<typeof OrderNumberCase>) & { place: string };

function caseOf(line: CaseLine): Case {
  const hasNumbers = line.value instanceof Object && "order_numbers" in line.value;
  const parsed = hasNumbers ? parseCase(OrderNumberCase, line) : parseCase(IntentCase, line);
  return { ...parsed, place: line.place };
}

function labelOf(text: string): Label {
  const reading = readIntents(text);
  if (reading.kind === "unsure") return "other";
  const [best] = reading.intents;
  return FOLDED[best] ?? Label.catch("other").parse(best);
}

function asSet(numbers: string[]): string {
  return [...new Set(numbers.map(normaliseOrderNumber))].sort().join();
}

function score(one: Case): Outcome {
  const about = { id: String(one.id ?? one.place), group: one.origin ?? "unknown" };
  if ("order_numbers" in one) {
    // The reader is told none of the customer's orders, which would give the answer away.
    const actual = findOrders(one.text, []).others;
    const expected = one.order_numbers;
    return {
      ...about,
      measure: "Order numbers",
      passed: asSet(actual) === asSet(expected),
      expected,
      actual,
    };
  }
  const expected = one.intent ? [one.intent] : (one.acceptable ?? []);
  const actual = labelOf(one.text);
  return { ...about, measure: "Intents", passed: expected.includes(actual), expected, actual };
}

export async function evaluateIntents(paths: string[]): Promise<Outcome[]> {
  return withProgress(readCaseLines(paths).map(caseOf), score);
}
