import { randomUUID } from "node:crypto";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { deferred } from "@/test/engine";
import { mockServer } from "@/test/mock-server";
import { mockModel, openChat } from "@/test/models/chat";
import { look } from "@/test/models/lockers";
import { ModelServer } from "../model-choice";
import { userMessage } from "./exchange";
import { failureOfRefusal } from "./failures";
import { PROVIDER_NAMES } from "./providers";
import { sendRequest } from "./send";

const KEY = "sk-very-secret";
const YES = { text: "Yes." };
const NEVER = new AbortController().signal;

function send(provider, url, key = KEY, fields = {}) {
  const server = ModelServer.parse({ provider, base_url: `${url}/v1`, model: "one", ...fields });
  return sendRequest(server, key ?? undefined, { system: "Hi.", messages: [userMessage("Hi.")] }, NEVER);
}

describe("errors", () => {
  it.each([
    ["anthropic", 529, { type: "overloaded_error" }, "TRANSIENT", "model_overloaded"],
    ["anthropic", 429, { type: "rate_limit_error" }, "RATE_LIMIT", "model_rate_limited"],
    [
      "anthropic",
      429,
      { details: { error_code: "enforced_spend_limit_reached" } },
      "UNKNOWN",
      "model_billing",
    ],
    [
      "anthropic",
      429,
      { details: { error_code: "contract_spend_limit_reached" } },
      "UNKNOWN",
      "model_billing",
    ],
    ["anthropic", 401, { type: "authentication_error" }, "UNKNOWN", "model_key_refused"],
    ["anthropic", 400, { message: "prompt is too long" }, "UNKNOWN", "model_window_exceeded"],
    ["openai", 429, { type: "insufficient_quota" }, "UNKNOWN", "model_billing"],
    ["openai", 429, { code: "project_spend_limit_exceeded" }, "UNKNOWN", "model_billing"],
    ["openai", 429, { code: "slow_down" }, "RATE_LIMIT", "model_rate_limited"],
    ["openai", 400, { code: "context_length_exceeded" }, "UNKNOWN", "model_window_exceeded"],
    ["openai", 400, {}, "UNKNOWN", "model_request_rejected"],
    ["openai", 409, {}, "TRANSIENT", "model_unavailable"],
    ["qwen", 429, { code: "insufficient_quota" }, "RATE_LIMIT", "model_rate_limited"],
    ["qwen", 400, { code: "Arrearage" }, "UNKNOWN", "model_billing"],
    ["deepseek", 402, {}, "UNKNOWN", "model_billing"],
    ["ollama", 404, {}, "UNKNOWN", "model_not_found"],
    ["vllm", 503, {}, "TRANSIENT", "model_unavailable"],
    ["vllm", 200, {}, "TRANSIENT", "model_unreadable"],
  ])("%s %i %j is %s %s", async (provider, status, error, kind, code) => {
    const { url, requests } = await mockServer({
      status,
      body: { error: { message: `Bad ${KEY}`, ...error } },
    });
    const result = await send(provider, url);
    expect(result.failure).toMatchObject({ class: kind, code, retryable: kind !== "UNKNOWN" });
    expect(JSON.stringify(result)).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });

  it.each([
    [{ "retry-after": "7" }, { retryAfterMs: 7000 }],
    [{ "retry-after": "Thu, 01 Jan 1970 00:01:00 GMT" }, { retryAfterMs: 60_000 }],
    [{ "retry-after": "7", "retry-after-ms": "250" }, { retryAfterMs: 250 }],
    [{ "retry-after": "soon" }, { retryAfterMs: undefined }],
    [{ "x-should-retry": "false" }, { retryable: false }],
  ])("with %j give %j", (headers, expected) => {
    expect(failureOfRefusal("openai", { status: 429, headers }, 0).failure).toMatchObject(expected);
  });

  it("include silence and a dropped connection", async () => {
    const { url } = await mockServer("hang");
    expect((await send("vllm", url, KEY, { timeout_seconds: 0.05 })).failure.code).toBe("model_timeout");
    expect((await send("vllm", (await mockServer("drop")).url)).failure.code).toBe("model_unreachable");
  });
});

describe.each(["anthropic", "openai", "vllm"])("a key for %s", (provider) => {
  it("follows no redirect, and never comes from the environment", async () => {
    for (const name of ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"]) vi.stubEnv(name, KEY);
    onTestFinished(() => void vi.unstubAllEnvs());
    const other = await mockServer({ body: {} });
    const { url, requests } = await mockServer({ status: 307, body: {}, headers: { location: other.url } });
    expect((await send(provider, url, null)).failure.code).toBe("model_address_refused");
    expect(JSON.stringify(requests)).not.toContain(KEY);
    expect(other.requests).toEqual([]);
  });
});

it("every provider answers a question in a given shape", async () => {
  const t = await openChat();
  const task = { instructions: "Say.", input: {}, answer: z.strictObject({ clear: z.boolean() }) };
  for (const provider of PROVIDER_NAMES) {
    const { draft, requests, rejections } = await mockModel(provider, [{ text: '{"clear": true}' }]);
    await t.use(draft);
    const model = await t.app.agent.modelOf(t.workspaceId);
    const answer = await model.answer({ ...task, byRules: () => ({ clear: false }) }, NEVER);
    expect(rejections).toEqual([]);
    expect(answer).toEqual({ kind: "ok", value: { clear: true } });
    expect(requests).toMatchObject([{ wantsJson: true }]);
  }
});

describe("caps", () => {
  it("record tokens and cost, and stop a conversation but not its neighbour", async () => {
    const t = await openChat();
    const { draft, requests } = await mockModel("anthropic", [YES], 8000);
    await t.use({ ...draft, prices: { input: 100, output: 200 } }, { caps: { conversation_usd: 0.6 } });
    let turns = 0;
    while ((await t.say("Hi.")).outcome === "answered") turns += 1;

    expect(await t.say("Hi.")).toMatchObject({ outcome: "unavailable", why: "cap_reached" });
    expect(requests).toHaveLength(turns);
    const inputTokens = requests.reduce((sum, { tokens }) => sum + tokens, 0);
    const calls = await t.app.db.modelCall.findMany();
    expect(calls.reduce((sum, call) => sum + Number(call.costMicros), 0)).toBe(
      inputTokens * 100 + turns * 4 * 200,
    );
    expect(inputTokens * 100).toBeLessThan(400_000);
    expect(turns).toBeGreaterThan(1);
    expect(await t.say("Hi.", { conversationId: randomUUID() })).toMatchObject({ outcome: "answered" });
  });

  it("count an answer that could not be read, which was billed all the same", async () => {
    const t = await openChat();
    const { draft } = await mockModel("vllm", [{ status: 200, body: { choices: "none" } }], 8000);
    await t.use(draft);
    await t.say("Hi.");
    expect(await t.app.db.modelCall.findMany()).toMatchObject([
      { outcome: "model_unreadable", outputTokens: 2000 },
    ]);
  });

  it("hold with no price, for calls made together, until the next day", async () => {
    const t = await openChat();
    const held = deferred();
    const { draft, requests } = await mockModel("vllm", () => held.promise, 8000);
    await t.use(draft, { caps: { day_tokens: 6000 } });
    // The clock is held at noon, so that no midnight falls inside the test.
    const noonMs = Date.UTC(2030, 0, 1, 12);
    const clock = vi.spyOn(t.app.clock, "nowMs").mockReturnValue(noonMs);

    const endings = [];
    const turns = Array.from({ length: 6 }, async () =>
      endings.push((await t.say("Hi.", { conversationId: randomUUID() })).why),
    );
    await vi.waitFor(() => expect(endings.length + requests.length).toBe(6), 25_000);
    expect(endings).toEqual(Array(4).fill("cap_reached"));
    expect(await t.app.agent.availability(t.workspaceId)).toBe("cap_reached");
    clock.mockReturnValue(noonMs + 86_400_000);
    expect(await t.app.agent.availability(t.workspaceId)).toBe("ready");
    held.resolve(YES);
    await Promise.all(turns);
  });
});

describe("an outage", () => {
  it("is told at once, and the model is tried again after a rest", async () => {
    const t = await openChat();
    const availability = () => t.app.agent.availability(t.workspaceId);
    expect(await availability()).toBe("no_model");
    expect(await t.say("Hi.")).toMatchObject({ outcome: "unavailable", why: "no_model" });

    const { draft, requests } = await mockModel("anthropic", [{ status: 529 }, { status: 529 }, YES]);
    await t.use(draft);
    const clock = vi.spyOn(t.app.clock, "nowMs").mockReturnValue(0);
    const states = [];
    for (let turn = 1; turn <= 3; turn++) {
      clock.mockReturnValue(turn);
      states.push([(await t.say("Hi.")).why, await availability(), requests.length]);
    }
    expect(states).toEqual([
      ["model_down", "ready", 1],
      ["model_down", "model_down", 2],
      ["model_down", "model_down", 2],
    ]);
    clock.mockReturnValue(60_000);
    expect(await t.say("Hi.")).toMatchObject({ outcome: "answered" });
  });

  it.each([
    ["anthropic", "deepseek"],
    ["deepseek", "anthropic"],
    ["openai", "anthropic"],
    ["anthropic", "openai"],
    ["anthropic", "anthropic"],
  ])("at %s passes a turn to %s and back, in mid-loop", async (first, second) => {
    const t = await openChat();
    const down = { status: 503 };
    const main = await mockModel(first, [
      { calls: [look(1, 600), look(2)] },
      down,
      { calls: [look(4)] },
      down,
      YES,
    ]);
    const spare = await mockModel(second, [{ calls: [look(3)] }, { text: "Spare." }], 8000);
    await t.use(main.draft, { fallback: spare.draft });
    expect(await t.say("Look.")).toMatchObject({ text: "Spare." });
    expect(await t.say("More?")).toMatchObject(YES);
    expect([...main.rejections, ...spare.rejections]).toEqual([]);
    expect(spare.requests[0].texts.join()).toContain("Details of 2");
    expect(main.requests[2].texts.join()).toContain("Details of 3");
  });
});
