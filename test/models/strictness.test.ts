import { expect, it } from "vitest";
import { mockModel, openChat } from "./chat";
import { look } from "./lockers";

const PATHS = { anthropic: "messages", openai: "responses", deepseek: "chat/completions" };

// Each takes a request that was accepted, and spoils it in one way.
it.each([
  [
    "anthropic",
    {
      temperature: (body) => Object.assign(body, { temperature: 0 }),
      "ids differ": (body) => body.messages[2].content.pop(),
      "must come first": (body) => body.messages[2].content.unshift({ type: "text", text: "Hi" }),
      "cannot be modified": (body) => body.messages[1].content.shift(),
      "another history": (body) => Object.assign(body.messages[0].content[0], { text: "Changed" }),
      "too long": (body) => body.messages[2].content.push({ type: "text", text: "长".repeat(30_000) }),
    },
  ],
  [
    "openai",
    {
      max_tokens: (body) => Object.assign(body, { max_tokens: 10 }),
      "No tool output": (body) => body.input.pop(),
      "No tool call": (body) => body.input.splice(3, 1),
      "required reasoning": (body) => body.input.splice(2, 1),
    },
  ],
  [
    "deepseek",
    {
      "must be followed": (body) => body.messages.pop(),
      "preceding tool call": (body) => body.messages.splice(2, 1),
      reasoning_content: (body) => delete body.messages[2].reasoning_content,
    },
  ],
])("the mock of %s rejects what the API rejects", async (provider, spoilers) => {
  const t = await openChat();
  const { draft, requests, rejections } = await mockModel(provider, [
    { calls: [look(1), look(2)] },
    { text: "Full." },
  ]);
  await t.use(draft);
  await t.say("Look.");
  expect(rejections).toEqual([]);

  const headers = {
    authorization: `Bearer ${draft.key}`,
    "x-api-key": draft.key,
    "anthropic-version": "2023-06-01",
  };
  for (const [words, spoil] of Object.entries(spoilers)) {
    const body = structuredClone(requests[1].body);
    spoil(body);
    const response = await fetch(`${draft.base_url}/${PATHS[provider]}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(words)]);
  }
});
