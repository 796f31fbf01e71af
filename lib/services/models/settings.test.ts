import { expect, it } from "vitest";
import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import { PROVIDER_NAMES } from "@/lib/agent/models/providers";
import { mockServer } from "@/test/mock-server";
import { mockModel, openChat } from "@/test/models/chat";
import { passesTheTest } from "@/test/models/server";
import { saveModel } from "./save";
import { tryModel } from "./try-out";
import { viewModel } from "./view";

async function openSettings() {
  const t = await openChat();
  const admin = { kind: "staff", workspaceId: t.workspaceId, id: "one", role: "admin" };
  return { ...t, admin, test: (draft) => tryModel(t.app, admin, { slot: "server", draft }) };
}

it("tests tool calling on every provider, before anything is saved", async () => {
  const t = await openSettings();
  for (const provider of PROVIDER_NAMES) {
    expect(await t.test((await mockModel(provider, passesTheTest)).draft), provider).toMatchObject({
      works: true,
    });
  }
  expect(await t.app.db.modelCall.count({ where: { purpose: "test" } })).toBe(2 * PROVIDER_NAMES.length);
  expect(await viewModel(t.app, t.admin)).toMatchObject({ server: null });

  for (const script of [[{ text: "It is 123." }], [{ status: 400 }, { text: "Hello." }]]) {
    const { draft } = await mockModel("vllm", script);
    expect(await t.test(draft)).toEqual({
      works: false,
      message: expect.stringContaining("does not call tools"),
    });
    expect(await t.test({ ...draft, key: "sk-wrong" })).toEqual({
      works: false,
      message: "The model's server refused the key.",
    });
  }
});

it("sends a stored key only to the host that it was entered for", async () => {
  const t = await openSettings();
  const { key, ...draft } = (await mockModel("vllm", passesTheTest)).draft;
  await t.use({ ...draft, key });
  await t.use({ ...draft, model: "another" });
  expect(await t.test(draft)).toMatchObject({ works: true });
  const shown = [
    await viewModel(t.app, t.admin),
    await t.app.db.document.findMany(),
    await t.eventsOf(t.workspaceId),
  ];
  expect(JSON.stringify(shown)).not.toContain(key);

  const other = await mockServer({ status: 503, body: {} });
  const moved = { ...draft, base_url: `${other.url}/v1` };
  await t.test(moved);
  await expect(t.use({ ...moved, provider: "openai" })).rejects.toThrow("Enter the key again");
  await t.use(moved);
  await t.say("Hi.");
  // Nor by a document that names the secret outright.
  await t.app.agent.models.publish(
    t.workspaceId,
    MODEL_CHOICE,
    { server: { ...moved, api_key: { secret: "model_key" } } },
    "test",
  );
  expect(await t.say("Hi.")).toMatchObject({ why: "model_down" });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

it("refuses bad settings, and anyone but an admin", async () => {
  const t = await openSettings();
  const { draft } = await mockModel("vllm", []);
  await expect(t.use({ ...draft, base_url: `${draft.base_url}?key=1` })).rejects.toThrow("server.base_url");
  await expect(t.use({ ...draft, base_url: "nonsense" })).rejects.toThrow("server.base_url");
  await expect(t.use(draft, { caps: { day_tokens: 0 } })).rejects.toThrow("caps.day_tokens");
  const cramped = { ...draft, context_window: 7999 };
  await expect(t.use(cramped)).rejects.toThrow(/server.context_window.*8,000/);
  await expect(t.test(cramped)).rejects.toThrow(/server.context_window.*8,000/);
  await expect(t.use(null, { fallback: draft })).rejects.toThrow("fallback");
  for (const service of [saveModel, tryModel, viewModel]) {
    await expect(service(t.app, { ...t.admin, role: "lead" }, {})).rejects.toMatchObject({
      code: "forbidden",
    });
  }
});
