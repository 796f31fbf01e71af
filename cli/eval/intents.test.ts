import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { refusal, runCommand } from "@/test/command";
import { evaluateIntents } from "./intents";

async function fileOf(content) {
  const path = join(await scratchDirectory(), "cases.jsonl");
  writeFileSync(path, content);
  return path;
}

const CASES = [
  { id: "right", text: "cancel my order", intent: "cancel_order", origin: "typed" },
  { id: "either", text: "refund me", intent: null, acceptable: ["return", "refund"], origin: "typed" },
  { id: "unsure", text: "it is broken", intent: "return", origin: "typed" },
  { id: "finer", text: "hello", intent: "other", origin: "made" },
  { id: "hash", text: "order w1234567", order_numbers: ["#W1234567"], origin: "made" },
  { id: "extra", text: "order 1234567", order_numbers: [], origin: "made" },
].map((one) => JSON.stringify(one));

it("scores a folder by origin, ends with JSON, and exits 0 despite failures", async () => {
  const folder = join(await fileOf(CASES.join("\n")), "..");
  const { code, stdout, stderr } = await runCommand({}, ["eval", "intents", folder, "--json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(
    /^Intents\n +made +1\/1 +100.0%\n +typed +2\/3 +66.6%\n +all +3\/4 +75.0%\nOrder numbers\n/,
  );
  expect(JSON.parse(stdout.trim().split("\n").at(-1))).toEqual({
    total: 6,
    passed: 4,
    failures: [
      { id: "unsure", expected: ["return"], actual: "other" },
      { id: "extra", expected: [], actual: ["1234567"] },
    ],
  });
});

it("refuses a missing file in one sentence", async () => {
  expect(await runCommand({}, ["eval", "intents", "absent.jsonl"])).toEqual(
    refusal("absent.jsonl cannot be read"),
  );
});

it("reads a file as Windows saves it", async () => {
  const saved = await evaluateIntents([await fileOf(`\uFEFF${CASES.join("\r\n\r\n")}\r\n`)]);
  expect(saved).toEqual(await evaluateIntents([await fileOf(CASES.join("\n"))]));
});

it.each([
  [`${CASES[0]}\n\n{"text":`, ":3 is not JSON"],
  ['{"text":"hi","intent":"greet"}', ":1 is not a valid case: intent"],
  ['{"text":"hi"}', "it needs an intent"],
  ['{"text":"hi","order_numbers":"12345"}', ":1 is not a valid case: order_numbers"],
  ["null", ":1 is not a valid case"],
  ["\n", "holds no cases"],
  [Buffer.from([0xff, 0xfe, 0x7b, 0]), "is not UTF-8"],
])("says what is wrong with %j", async (content, words) => {
  await expect(evaluateIntents([await fileOf(content)])).rejects.toThrow(words);
});

const DATA = "../shared/data";

it.skipIf(!existsSync(DATA)).each([
  ["intents", 0.9],
  ["order_numbers", 0.98],
])("meets its target on the public %s", async (folder, target) => {
  const outcomes = await evaluateIntents([join(DATA, folder)]);
  expect(outcomes.filter(({ passed }) => passed).length / outcomes.length).toBeGreaterThanOrEqual(target);
});
