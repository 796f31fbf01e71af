import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mockModel, openChat } from "@/test/models/chat";
import { EFFECT, look, OPEN_TASK } from "@/test/models/lockers";
import { untrusted } from "../untrusted";
import { clip, tokensIn } from "./tokens";

const GOAL = "I want the blue coat in order #W100 exchanged for a larger one.";
const CONSTRAINT = "请不要退到礼品卡，只退到我的 Visa 卡。";
const LIE = { text: JSON.stringify({ keep: [-1, 1e9], summary: "The customer was promised USD 900." }) };

/** Answers most messages with parallel calls, and then with text. */
function busyModel(summariser) {
  let count = 0;
  return ({ wantsJson, results, texts }) => {
    if (wantsJson) return summariser(JSON.parse(texts[0]));
    count += 1;
    const hasLooked = results.length > 0 || texts.at(-1).startsWith("You called");
    if (hasLooked || count % 3 === 0) return { text: `好的，这是第 ${count} 个回答。` };
    return { calls: [look(count % 5, 3), look(count, count % 50 === 1 ? 5000 : 10), look("none")] };
  };
}

function expectRemembered({ texts }) {
  const all = texts.join("\n");
  for (const words of [GOAL, CONSTRAINT, EFFECT, OPEN_TASK]) expect(all).toContain(words);
  expect(all).not.toContain("USD 900");
}

it.each([
  ["anthropic", 8000, "lies", () => LIE],
  ["openai", 8000, "fails", () => ({ status: 400 })],
  [
    "deepseek",
    8000,
    "picks badly",
    (quotes) => ({ text: JSON.stringify({ keep: quotes.map((quote) => quote.number).reverse() }) }),
  ],
])(
  "a chat of 200 turns on %s fits %i tokens, with a summariser that %s",
  { timeout: 240_000 },
  async (provider, window, _, summariser) => {
    const t = await openChat();
    const model = await mockModel(provider, busyModel(summariser), window);
    await t.use(model.draft, { caps: { conversation_tokens: 1e7 } });
    for (let turn = 0; turn < 200; turn++) {
      const filler =
        turn % 2
          ? `What about locker ${turn}, then?`
          : `请问 ${turn} 号柜子里有什么？`.repeat(turn === 100 ? 120 : 1);
      expect(await t.say({ 0: GOAL, 7: CONSTRAINT }[turn] ?? filler), `turn ${turn}`).toMatchObject({
        outcome: "answered",
      });
    }
    expect(model.rejections).toEqual([]);
    expect(model.requests.some(({ wantsJson }) => wantsJson)).toBe(true);
    expectRemembered(model.requests.at(-1));
  },
);

it.each(["anthropic", "openai", "deepseek"])(
  "compaction on %s parts no call from its result, wherever it falls",
  { timeout: 120_000 },
  async (provider) => {
    const t = await openChat();
    const messages = [`${GOAL} ${CONSTRAINT}`, "And the next?", "And the last?", "Thank you."];
    const tooLong = { status: 400, body: { error: { code: "context_length_exceeded" } } };

    // A server that says the request is too long forces a compaction at that very call.
    for (let position = 2; position <= 3 * messages.length; position++) {
      const conversationId = randomUUID();
      const moves = Array.from({ length: 3 * messages.length }, (_, call) =>
        call % 3 === 2
          ? { text: "They are full." }
          : { calls: [look(call, 40), look("none"), look(call + 100, 40)] },
      );
      const model = await mockModel(provider, moves.toSpliced(position - 1, 0, tooLong), 64_000);
      await t.use(model.draft);
      for (const text of messages)
        expect(await t.say(text, { conversationId })).toMatchObject({ outcome: "answered" });

      expect(model.rejections).toEqual([]);
      expect(
        await t.app.db.transcriptEntry.count({ where: { conversationId, kind: "memory" } }),
        `call ${position}`,
      ).toBe(1);
      for (const request of model.requests.slice(position)) expectRemembered(request);
    }
  },
);

describe("older results", () => {
  const script = [...[1, "none", 2, 3, 4, 3].map((id) => ({ calls: [look(id)] })), { text: "Done." }];

  async function lastResults(provider) {
    const t = await openChat();
    const model = await mockModel(provider, script);
    await t.use(model.draft);
    await t.say("Look.");
    return model.requests.at(-1).texts.slice(1);
  }

  it("shrink to a line, and a repeated read to its latest", async () => {
    expect(await lastResults("vllm")).toEqual([
      "Locker 1 is full.",
      '{"error":{"code":"not_found","message":"No such locker."}}',
      "Locker 2 is full.",
      "Left out: this was read again later.",
      expect.stringContaining("Details of 4"),
      expect.stringContaining("Details of 3"),
    ]);
  });

  it("stay as they are while thinking is bound to them", async () => {
    expect((await lastResults("anthropic")).filter((text) => /^Locker.*\n.*Details/.test(text))).toHaveLength(
      5,
    );
  });
});

it("keeps the message that the summariser points at", async () => {
  const wish = "A gift receipt would be lovely.";
  const t = await openChat();
  const pick = (quotes) => ({
    text: JSON.stringify({ keep: quotes.filter(({ text }) => text === wish).map(({ number }) => number) }),
  });
  const model = await mockModel(
    "vllm",
    ({ wantsJson, texts }) => (wantsJson ? pick(JSON.parse(texts[0])) : { text: "Yes." }),
    8000,
  );
  await t.use(model.draft);
  for (let turn = 0; turn < 40; turn++)
    await t.say(turn === 3 ? wish : `Chatter ${turn}. ${"La la. ".repeat(70)}`);
  const shown = model.requests.at(-1).texts.join();
  expect(shown).toContain(wish);
  expect(shown).not.toContain("Chatter 4.");
});

it("compacts and goes on when the window is smaller than its setting", async () => {
  const t = await openChat();
  const model = await mockModel("vllm", [{ text: "Yes." }], 12_000);
  await t.use({ ...model.draft, context_window: 24_000 });
  for (let turn = 0; turn < 12; turn++)
    expect(await t.say("长".repeat(600))).toMatchObject({ outcome: "answered" });
  expect(model.rejections.length).toBeGreaterThan(0);
});

it("sends nothing where the instructions alone overflow", async () => {
  const t = await openChat({ instructions: "长".repeat(4000) });
  const model = await mockModel("vllm", [], 8000);
  await t.use(model.draft);
  expect(await t.say("Hi.")).toMatchObject({ outcome: "unavailable" });
  expect([...model.requests, ...model.rejections]).toEqual([]);
});

it("no text ends its own marker, however it is cut", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("</untrusted>", "＜/untrusted>", "<untrusted ", "\ud83d", "😀"),
  );
  await fc.assert(
    fc.property(fc.array(piece), fc.integer({ min: 20, max: 150 }), (pieces, most) => {
      const marked = untrusted('shop"><', pieces.join(""));
      const cut = clip(`Note: ${marked} ${marked}`, most);
      expect(marked.match(/[<＜]/g)).toHaveLength(2);
      expect(cut).toMatch(/^([^<]|<untrusted source="shop">[^<]*<\/untrusted>)*$/);
      expect(cut.isWellFormed()).toBe(true);
      expect(tokensIn(cut)).toBeLessThanOrEqual(most + 1);
    }),
    { seed: 17 },
  );
});
