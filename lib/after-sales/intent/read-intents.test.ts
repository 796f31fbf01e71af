import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { INTENTS } from "./intents";
import { readIntents } from "./read-intents";

/** A file of messages, one a line, under headings that name their intent. */
function messagesIn(name) {
  const [, ...sections] = readFileSync(new URL(`messages/${name}`, import.meta.url), "utf8").split(/^# /m);
  return sections.flatMap((section) => {
    const [intent, ...texts] = section.trim().split("\n");
    return texts.map((text) => ({ text, intent }));
  });
}

function isMisread({ text, intent }) {
  const reading = readIntents(text);
  return intent !== (reading.kind === "sure" ? reading.intents[0] : "unsure");
}

it("reads the messages that it was developed on, but for its known misses", () => {
  const misread = messagesIn("developed.txt").filter(isMisread);
  expect(misread.map(({ text }) => text).sort()).toEqual([
    "2 weeks and nothing",
    "I am waiting too long for this order so refund it",
    "I haven't had the mattress I paid for",
    "can I return sale items",
    "do not deliver, I bought it elsewhere",
    "how is my refund going",
    "what if it doesn't fit, can I return it?",
  ]);
});

it("reads nine in ten of the messages that were held back", () => {
  const messages = messagesIn("held-back.txt");
  expect(messages.filter(isMisread).length / messages.length).toBeLessThanOrEqual(0.1);
});

it.each([
  ["where is my last order, and send it to my office instead", ["order_status", "change_address"]],
  ["where is my order send it to my office instead", ["order_status", "change_address"]],
  ["cancel order 12345 and return the boots from the other one", ["cancel_order", "return"]],
  ["change the address and the payment method", ["change_address", "change_payment"]],
  ["where is my refund? also I want to talk to a person", ["refund_status", "human"]],
  ["where is my order and where is my refund", ["order_status", "refund_status"]],
  ["cancel my subscription and cancel my order", ["cancel_order", "question"]],
  ["my parcel is late, cancel it", ["cancel_order", "order_status"]],
  ["hi, I want to return this and get my money back, thanks", ["return"]],
  ["I don't want a refund, just a new one", ["exchange"]],
  ["I'd like an exchange rather than a refund", ["exchange"]],
  ["I don't want it refund me", ["refund"]],
  ["no need to cancel, just change the address", ["change_address"]],
  ["do not cancel my order, where is it", ["order_status"]],
  ["I don't want to talk to a person, just refund me", ["refund"]],
  ["I don't want a refund", ["no"]],
  ["I don't want my order cancelled", ["no"]],
  ["I never asked to cancel my order", ["no"]],
  ["我的快递到哪了，顺便改寄到公司", ["order_status", "change_address"]],
  ["不要退款，我要换货", ["exchange"]],
  ["ＲＥＦＵＮＤ", ["refund"]],
  ["", ["other"]],
  ["constructor __proto__ 🙂", ["other"]],
])("finds all that is asked, and no more, in %j", (text, intents) => {
  expect(readIntents(text)).toEqual({ kind: "sure", intents });
});

it.each([
  ["it arrived broken", ["return", "exchange", "refund"]],
  ["I want a refund or a replacement", ["refund", "exchange"]],
  ["退款或者换货都行", ["refund", "exchange"]],
  ["I changed my mind", ["cancel_order", "return"]],
])("says what %j may mean", (text, between) => {
  expect(readIntents(text)).toEqual({ kind: "unsure", between });
});

it("finds the request at the end of a long story", () => {
  const story = "We had guests over the holidays and the children loved the garden. ".repeat(200);
  expect(readIntents(`${story}Anyway, please cancel my order.`)).toEqual({
    kind: "sure",
    intents: ["cancel_order"],
  });
});

// At this length, work that grew with the square of it would outlast the test's timeout.
it.each(["a", " ", "not ", "refund or exchange ", "want refund, ", "cancle ", "退", "不要退款", "'", "1."])(
  "gets through %j repeated to half a megabyte",
  (piece) => {
    expect(readIntents(piece.repeat(500_000 / piece.length))).toEqual(readIntents(piece.repeat(100)));
  },
);

it("gives known intents, each once, for any mixture of words", async () => {
  const words = messagesIn("developed.txt").flatMap(({ text }) => text.split(" "));
  const word = fc.oneof(fc.constantFrom(...words), fc.string({ unit: "binary" }));
  const property = fc.property(fc.array(word, { maxLength: 20 }), (parts) => {
    const reading = readIntents(parts.join(" "));
    const intents = reading.kind === "sure" ? reading.intents : reading.between;
    expect(intents.length).toBeGreaterThan(reading.kind === "sure" ? 0 : 1);
    expect(INTENTS.filter((intent) => intents.includes(intent))).toHaveLength(intents.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
