import { expect, it } from "vitest";
import { chainEvents, emptyHead, findBreak } from "./event-chain";

const drafts = [1, 2, 3].map((number) => ({ type: "noted", data: { number, by: "test" } }));
const { events, head } = chainEvents(emptyHead("stream"), drafts, 1000);
const [first, second, third] = events;

it.each([
  ["nothing", events, null],
  ["the order of keys", [first, { ...second, data: { by: "test", number: 2 } }, third], null],
  ["data", [first, { ...second, data: { number: 9, by: "test" } }, third], 2],
  ["a type", [first, { ...second, type: "other" }, third], 2],
  ["a time", [first, second, { ...third, atMs: 1001 }], 3],
  ["a missing event", [first, third], 2],
  ["the order of events", [second, first, third], 1],
  ["a cut tail", [first, second], 3],
])("after a change to %s, finds the break where it is", (_, changed, sequence) => {
  expect(findBreak("stream", changed, head)).toBe(sequence);
});

it("does not take one stream's chain for another's", () => {
  expect(findBreak("another", events, head)).toBe(1);
});
