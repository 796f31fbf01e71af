import { expect, it } from "vitest";
import { z } from "zod";
import { inPlainWords } from "./plain-words";

it.each([
  ["Must not be empty", z.string().min(1), ""],
  ["Must have at least one", z.array(z.string()).min(1), []],
  ["Must be at least 100", z.int().min(100), 5],
  ["Must be more than 0", z.int().positive(), 0],
  ["Must be at most 9", z.int().max(9), 10],
  ["Must have at most 2 characters", z.string().max(2), "abc"],
  ["Must be a number", z.int(), "5s"],
  ["Must be a whole number", z.int(), 1.5],
  ["Must be text", z.string(), 7],
  ["Must be true or false", z.boolean(), "yes"],
  ["Must be a list", z.array(z.string()), "a"],
  ["Name a host", z.string({ error: "Name a host" }), 7],
])("says: %s", (words, schema, value) => {
  expect(inPlainWords(schema.safeParse(value).error.issues[0].message)).toBe(words);
});
