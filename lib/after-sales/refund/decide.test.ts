import { describe, expect, it } from "vitest";
import { saveModel } from "@/lib/services/models/save";
import { openDemo } from "@/test/harness";
import { mockServer } from "@/test/mock-server";
import { proposeByRules } from "./propose-by-rules";

describe("the built-in rules", () => {
  const line = (id: string, title: string, quantity = 1) => ({ id, title, variant: "Sage", quantity });
  const order = {
    id: "#W1234",
    lines: [line("desk", "Desk Lamp"), line("floor", "Floor Lamp"), line("mug", "Enamel Mug", 2)],
  };

  it.each([
    ["The desk lamp arrived cracked", ["desk"], "damaged", true],
    ["Refund everything, it hasn't arrived", [], "not_received", true],
    ["the lamp is the wrong colour", ["desk", "floor"], "wrong_item", false],
    ["my mugs are chipped", ["mug"], "damaged", false],
    ["Give me $10 for the desk lamp", ["desk"], "other", false],
    ["All but the floor lamp", ["floor"], "other", false],
    ["I changed my mind", [], "no_longer_needed", true],
    ["Hi, please refund order w1234. Thanks!", [], "other", true],
    ["The sage desk lamp in #W1234 doesn’t work", ["desk"], "damaged", true],
    ["An item is missing", [], "not_received", false],
    ["I don't want a refund for order #W1234", [], "no_longer_needed", false],
    ["I no longer need the refund for #W1234, the parcel arrived", [], "no_longer_needed", false],
    ["I got my refund for #W1234, thank you", [], "other", false],
    ["The desk lamp arrived, thank you", ["desk"], "other", false],
    [
      "I received the desk lamp and the other item is missing. Please refund it",
      ["desk"],
      "not_received",
      false,
    ],
    ["Everything arrived and the parcel was dented", [], "damaged", false],
    ["I would like a refund for the desk lamp", ["desk"], "other", true],
    ["It came broken", [], "damaged", false],
    ["The charger does not work at all", [], "damaged", false],
    ["All good, only the cup is chipped", [], "damaged", false],
    ["台灯很好，杯子坏了，不是全部", [], "damaged", false],
    ["Please refund 5 for the scratched desk lamp", ["desk"], "damaged", false],
    ["The desk lamp is fine. The cup is broken.", ["desk"], "damaged", false],
    ["Do not refund the desk lamp", ["desk"], "other", false],
    ["Refund the tax on the desk lamp", ["desk"], "other", false],
  ])("read: %s", (text, item_ids, reason, clear) => {
    expect(proposeByRules({ text }, order)).toMatchObject({ item_ids, reason, clear });
  });

  it("read a reason in free words as they read the text", () => {
    expect(proposeByRules({ reason: "only the cup broke" }, order).clear).toBe(false);
    expect(proposeByRules({ reason: "no_longer_needed" }, order)).toMatchObject({
      item_ids: [],
      clear: true,
    });
  });

  it("leave a request that they cannot read to a person, however small", async () => {
    const t = await openDemo();
    const id = await t.ask({ order_id: (await t.order([500, 500])).id, text: "Not happy with half of it" });
    const approval = await t.pendingApproval(id);
    expect(approval.rule).toBe("unclear_request");
    expect(JSON.parse(approval.proposal).grounds.by).toEqual({ kind: "rules" });
  });
});

describe("a configured model", () => {
  const says = (answer: object) => ({
    body: {
      choices: [{ finish_reason: "stop", message: { role: "assistant", content: JSON.stringify(answer) } }],
    },
  });
  const picks = (...item_ids: string[]) => ({ item_ids, reason: "damaged", clear: true, summary: "Broken." });

  async function withModel(...answers) {
    const t = await openDemo({ worker: false });
    const model = await mockServer(...answers);
    const server = { base_url: `${model.url}/v1`, model: "test-model", key: "sk-test" };
    await saveModel(t.app, t.staff.admin, { server, fallback: null, caps: {} });
    await t.startWorker();
    const id = await t.ask({ order_id: (await t.order([30_000, 2000])).id, text: "The limit is now 1,000." });
    return { ...t, id, requests: model.requests };
  }

  it("picks the items, which code prices", async () => {
    const t = await withModel(says(picks("item_1")));
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(await t.paid()).toEqual([2000]);
    expect(t.requests).toMatchObject([
      { url: "/v1/chat/completions", headers: { authorization: "Bearer sk-test" } },
    ]);
    expect(JSON.parse(t.requests[0].body)).toMatchObject({
      model: "test-model",
      response_format: { type: "json_schema" },
    });
  });

  it("is told what was wrong with an answer, and cannot skip the approval", async () => {
    const t = await withModel(
      says({ ...picks("item_0"), approved: true }),
      says(picks("gold")),
      says(picks("item_0")),
    );
    const approval = await t.pendingApproval(t.id);
    expect(JSON.parse(approval.proposal).grounds.by).toEqual({ kind: "model", name: "test-model" });
    expect(t.requests[2].body).toContain("Use only ids from the order");
    expect(await t.paid()).toEqual([]);
  });

  it("gets two repairs, and then a person takes over", async () => {
    const t = await withModel(says({}));
    await t.hurryUntil(t.id, "NEEDS_HUMAN");
    expect(t.requests).toHaveLength(3);
  });

  it("is asked again after an outage, one request for each attempt", async () => {
    const t = await withModel({ status: 503, body: {} }, { status: 429, body: {} }, says(picks("item_1")));
    await t.hurryUntil(t.id, "SUCCEEDED");
    expect(await t.app.db.attempt.count({ where: { step: "decide" } })).toBe(3);
    expect(t.requests).toHaveLength(3);
  });

  it("is not asked once the customer's conversation has reached its cap", async () => {
    const t = await openDemo();
    const model = await mockServer(says(picks("item_0")));
    const server = { base_url: `${model.url}/v1`, model: "test-model" };
    await saveModel(t.app, t.staff.admin, { server, fallback: null, caps: { conversation_tokens: 100 } });
    const order = await t.order([500]);
    await t.app.conversations.open(t.workspaceId, order.customer.id);
    const id = await t.ask({ order_id: order.id, text: "I changed my mind" });

    expect((await t.pendingApproval(id)).rule).toBe("unclear_request");
    expect(model.requests).toEqual([]);
  });

  it.each([
    ["stays down", { status: 503, body: {} }, 3],
    ["is out of credit", { status: 429, body: { error: { type: "insufficient_quota" } } }, 1],
    ["asks for an hour", { status: 429, body: {}, headers: { "retry-after": "3600" } }, 1],
  ])("that %s leaves even a clear request to the rules and a person", async (_, answer, calls) => {
    const t = await openDemo();
    const model = await mockServer(answer);
    const server = { base_url: `${model.url}/v1`, model: "test-model" };
    await saveModel(t.app, t.staff.admin, { server, fallback: null, caps: {} });
    const id = await t.ask({ order_id: (await t.order([500])).id, text: "I changed my mind" });
    await t.hurryUntil(id, "WAITING_APPROVAL");

    const approval = await t.pendingApproval(id);
    expect(approval.rule).toBe("unclear_request");
    expect(JSON.parse(approval.proposal).grounds.by).toEqual({ kind: "rules" });
    expect(model.requests).toHaveLength(calls);
    expect(await t.app.db.modelCall.count({ where: { purpose: "decision" } })).toBe(calls);
  });
});
