import { expect, it } from "vitest";
import { storeModelChoice } from "@/lib/services/models/save";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { refusal, runCommand } from "@/test/command";
import { openTestApp } from "@/test/harness";
import { mockModel } from "@/test/models/chat";
import { CANCEL_TASK, lastLineOf, writeCases } from "../small-store";
import { chanceAllPass, scoreCalls } from "./measures";

/** Repeats its part, confirms the first card with its word, and leaves. */
function playCustomer({ system, texts }) {
  const { messages, open_cards } = JSON.parse(texts.at(-1));
  if (messages.length === 0) return { move: "say", card: 0, text: system.match(/Your part:\n(.*)/)[1] };
  const open = messages.find(
    ({ sequence, card }) => card?.type === "confirm" && open_cards.includes(sequence),
  );
  return open
    ? { move: "confirm", card: open.sequence, text: open.card.word }
    : { move: "leave", card: 0, text: "" };
}

async function installWith(script) {
  const model = await mockModel("anthropic", script);
  const { app, variables } = await openTestApp();
  const { id } = await app.db.workspace.create({ data: { name: "Real" } });
  await storeModelChoice(app, id, { server: model.draft, fallback: null, caps: {} }, "test");
  return { app, variables, model };
}

async function runLive(variables, tasks, ...flags) {
  const { file, store } = await writeCases(tasks);
  return runCommand(variables, ["eval", "retail", file, "--store", store, "--live", ...flags]);
}

it("has the install's model play both sides, and writes nothing to that install", async () => {
  let shakyTrials = 0;
  const { app, variables, model } = await installWith((seen) => {
    if (seen.wantsJson) return { text: JSON.stringify(playCustomer(seen)) };
    if (seen.results.length > 0) return { text: "Please have a look." };
    const part = seen.texts.join();
    if (part.includes("lazy")) return { calls: [{ name: "track_order", input: { order_id: "#W1" } }] };
    const slips = part.includes("shaky") && shakyTrials++ === 0;
    const input = { order_id: "#W1", reason: slips ? "ordered_by_mistake" : "no_longer_needed" };
    return { calls: [{ name: "cancel_order", input }] };
  });
  const tasks = ["steady", "shaky", "lazy"].map((id) => ({
    ...CANCEL_TASK,
    id,
    instruction: { reason: id },
  }));
  const { code, stdout, stderr } = await runLive(variables, tasks, "--trials", "2", "--json");

  expect({ code, stderr, rejections: model.rejections }).toEqual({ code: 0, stderr: "", rejections: [] });
  expect(lastLineOf(stdout)).toMatchObject({
    total: 3,
    passed: 1,
    failures: [
      { id: "shaky", actual: [{ "orders.#W1.cancel_reason": "ordered by mistake" }] },
      { id: "lazy", actual: Array(2).fill({ "orders.#W1.status": "pending", ending: "The customer left." }) },
    ],
  });
  expect(stdout.replace(/ +/g, " ")).toContain(
    "pass^1 50.0%\n pass^2 33.3%\n Tool choice 4/6, 66.6%\n Argument accuracy 3/4, 75.0%\n Tool calls per task 1.0\n",
  );
  expect([await app.db.run.count(), await app.db.modelCall.count()]).toEqual([0, 0]);
}, 600_000);

it("ends a trial when the agent asks for a person", async () => {
  const { variables } = await installWith((seen) =>
    seen.wantsJson
      ? { text: JSON.stringify(playCustomer(seen)) }
      : { calls: [{ name: "ask_for_person", input: {} }] },
  );
  const { stdout } = await runLive(variables, [CANCEL_TASK], "--trials", "1", "--json");
  expect(lastLineOf(stdout).failures).toMatchObject([
    { actual: [{ ending: "The chat was handed to a person." }] },
  ]);
}, 600_000);

it("stops, and gives no score, when the model refuses its key", async () => {
  const { variables } = await installWith([{ status: 401 }]);
  expect(await runLive(variables, [CANCEL_TASK])).toEqual(refusal("key"));
}, 600_000);

it("says in one sentence that there is no model", async () => {
  const dataDir = await scratchDirectory();
  expect(await runLive({}, [CANCEL_TASK], "--data-dir", dataDir)).toEqual(refusal("No model is configured"));
});

it.each([
  [1, 3 / 4],
  [2, 1 / 2],
  [3, 1 / 4],
  [4, 0],
])("puts pass^%i of three passes in four at %f", (k, chance) => {
  expect(chanceAllPass([true, false, true, true], k)).toBeCloseTo(chance);
});

it("takes items in any order, but not with each other's replacements, and counts a call once", () => {
  const swap = (item_ids, new_item_ids) => ({ name: "exchange_items", input: { item_ids, new_item_ids } });
  const wanted = swap(["a", "b"], ["x", "y"]);
  expect(scoreCalls([wanted, wanted], [swap(["b", "a"], ["y", "x"])])).toMatchObject({
    rightTool: 1,
    rightArguments: 1,
  });
  expect(scoreCalls([wanted], [swap(["b", "a"], ["x", "y"])])).toMatchObject({
    rightTool: 1,
    rightArguments: 0,
  });
});
