import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it, onTestFinished } from "vitest";
import { findBreak } from "@/lib/core/event-chain";
import { saltedHash } from "@/lib/core/hash";
import { checkWorkflow } from "@/lib/core/workflow-check";
import { mockModel, openChat } from "@/test/models/chat";
import { LOCKER_WORKFLOW, look, TOOLS } from "@/test/models/lockers";
import { errorHandbook } from "./handbook";

async function chatWith(provider, script, changes = {}) {
  const t = await openChat(changes);
  const model = await mockModel(provider, script);
  await t.use(model.draft);
  onTestFinished(() => expect(model.rejections).toEqual([]));
  return { ...t, requests: model.requests };
}

const DONE = { text: "Done." };

describe.each(["anthropic", "openai", "deepseek"])("the loop on %s", (provider) => {
  it("answers parallel calls together, whatever became of each, and repeats nothing when steps run again", async () => {
    const calls = [
      look(1),
      look("none"),
      look("broken"),
      { name: "pay", input: {} },
      { name: "look", input: { id: 7 } },
    ];
    const t = await chatWith(provider, [{ text: "Looking.", calls }, DONE]);
    expect(await t.say("Look.", { times: 2 })).toEqual({ outcome: "answered", text: "Done.", kept: [] });

    expect(t.requests).toHaveLength(2);
    const [found, ...errors] = t.requests[1].results.map(({ text }) => text);
    expect(found).toContain("Details of 1");
    expect(errors.map((text) => JSON.parse(text).error)).toEqual([
      { code: "not_found", message: "No such locker." },
      { code: "tool_failed", message: "The tool failed." },
      { code: "unknown_tool", message: "The tools are: look, get_a_person." },
      { code: "invalid_arguments", message: expect.stringMatching(/^id: /) },
    ]);
    expect(t.requests[0].system).toContain("- not_found: Say so");
  });

  it("runs no tool of a reply that was cut off or refused", async () => {
    const stops = {
      anthropic: ["max_tokens", "schema_enforcement_failed"],
      openai: ["max_output_tokens", "max_output_tokens"],
      deepseek: ["length", "insufficient_system_resource"],
    }[provider];
    let runs = 0;
    const tools = [{ ...TOOLS[0], run: async () => runs++ }];
    const calls = [look(1)];
    const t = await chatWith(
      provider,
      [...stops.map((stop) => ({ calls, stop })), { calls, refusal: "No." }, DONE],
      { tools },
    );
    expect(await t.say("Look.")).toMatchObject({ outcome: "unavailable" });
    expect(t.requests[1].texts.at(-1)).toContain("cut off");
    expect(await t.say("Again.")).toMatchObject({ outcome: "answered" });
    expect(runs).toBe(0);
  });

  it("places what happens while it works after the round that is under way", async () => {
    const t = await chatWith(provider, async () => {
      if (t.requests.length > 1) return DONE;
      for (const _ of [1, 2])
        await t.app.agent.transcripts.tell(t.conversation, "paid", { kind: "outcome", text: "Paid." });
      return { calls: [look(1)] };
    });
    await t.say("Look.");
    expect(t.requests[1].texts).toEqual(
      [/Look\./, /^Locker 1/, /own record.*Paid\./].map((text) => expect.stringMatching(text)),
    );
  });

  it("goes on when its instructions change", async () => {
    const changes = { instructions: "First." };
    const t = await chatWith(provider, [{ calls: [look(1)] }, DONE], changes);
    await t.say("Look.");
    changes.instructions = "Second.";
    expect(await t.say("And now?")).toMatchObject({ outcome: "answered" });
    expect(t.requests[2].texts.join()).toContain("Details of 1");
  });
});

describe("invalid output", () => {
  it("gets two repairs of any kind, and then a person", async () => {
    const t = await chatWith("vllm", [
      { calls: [{ name: "look", input: '{"id": ' }] },
      {},
      { calls: [{ name: "no such!", input: "" }] },
      DONE,
    ]);
    expect(await t.say("Look.")).toMatchObject({ outcome: "person", why: "invalid_output" });
    expect(t.requests).toHaveLength(3);
    expect(t.requests[1].results[0].text).toContain("not one JSON object");
    expect(await t.say("Hello?")).toMatchObject({ outcome: "answered" });
  });

  it("includes a text that the caller holds back", async () => {
    const screen = async (text) => (text.includes("refunded") ? "The ledger has no refund." : null);
    const lie = { text: "I refunded it." };
    const t = await chatWith("anthropic", [lie, DONE, lie], { screen });
    expect(await t.say("Refund it.", { times: 2 })).toMatchObject({ text: "Done." });
    expect(t.requests[1].texts.at(-1)).toMatch(/has not seen.*The ledger has no refund/);
    expect(await t.say("Please.")).toEqual({ outcome: "person", why: "invalid_output", kept: [] });
    expect(t.requests).toHaveLength(5);
  });
});

it("resends after a pause, and keeps inline thoughts from the customer", async () => {
  const t = await chatWith("anthropic", [
    { text: "Wait", stop: "pause_turn" },
    { text: "<think>Hm.</think> Done." },
  ]);
  expect(await t.say("Look.")).toMatchObject({ text: "Done." });
});

it("hands over when a tool asks, with what the tool kept", async () => {
  const t = await chatWith("ollama", [{ calls: [{ name: "get_a_person", input: "" }] }]);
  expect(await t.say("A person!")).toEqual({ outcome: "person", why: "asked", kept: [{ card: "waiting" }] });
});

it("keeps text apart from the events, which hold its salted hash", async () => {
  const t = await chatWith("anthropic", [DONE]);
  await t.say("My secret \0 \ud800");
  const events = await t.eventsOf(t.conversation.id);
  const rows = await t.app.db.transcriptEntry.findMany({ orderBy: { sequence: "asc" } });
  expect(events.map(({ data }) => data)).toEqual(
    rows.map(({ kind, content, salt }) => ({ kind, contentHash: saltedHash(content, salt) })),
  );
  expect(rows).toHaveLength(2);
  expect(findBreak(t.conversation.id, events, events.at(-1))).toBeNull();
});

describe("as a workflow", () => {
  it("is sound, and stops after ten model calls", async () => {
    const t = await chatWith("anthropic", [{ calls: [look(1)] }]);
    expect(
      checkWorkflow(LOCKER_WORKFLOW, { handlers: Object.keys(t.app.engine.handlers), tools: {} }),
    ).toEqual([]);
    await t.startWorker();
    expect(await t.endingOf(await t.start("Look."))).toMatchObject({
      outcome: "person",
      why: "too_many_turns",
    });
    expect(t.requests).toHaveLength(10);
  });

  it("repeats no model call when its worker is killed", async () => {
    const t = await chatWith("anthropic", [{ calls: [look(1), look(2)] }, DONE]);
    const id = await t.start("Look.");
    const env = { ...process.env, ...t.variables };
    const child = spawn(process.execPath, ["--import", "tsx", "test/models/dying-worker.ts"], {
      env,
      stdio: "inherit",
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    expect(t.requests).toHaveLength(1);

    await t.app.db.run.updateMany({ data: { dueAt: new Date(0) } });
    await t.startWorker();
    expect(await t.endingOf(id)).toMatchObject({ outcome: "answered", text: "Done." });
    expect(t.requests.map(({ results }) => results.length)).toEqual([0, 2]);
  });
});

it("writes a handbook in which like codes share a line", () => {
  const lines = errorHandbook({
    shop_down: "Offer a person.",
    too_late: "Say why.",
    timeout: "Offer a person.",
  }).split("\n");
  expect(lines.slice(-2)).toEqual(["- shop_down, timeout: Offer a person.", "- too_late: Say why."]);
});
