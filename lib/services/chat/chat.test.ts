import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { CHAT_WORKFLOW } from "@/lib/after-sales/chat/workflow";
import { WORDING } from "@/lib/after-sales/wording";
import { eventually, openDemo } from "@/test/harness";
import { say } from "./say";
import { viewChat } from "./view";

const { en, zh } = WORDING;

async function openChat({ worker = true, locale = "en" } = {}) {
  const t = await openDemo({ worker });
  const ada = { kind: "customer", workspaceId: t.workspaceId, id: "ada", name: "Ada" };
  const view = (customer = ada) => viewChat(t.app, customer, locale);
  const send = (said: object, key = randomUUID()) => say(t.app, ada, { key, locale, said });

  const replyTo = ({ key }) =>
    eventually(async () => {
      const reply = (await view()).messages.find((message) => message.key === `reply:${key}`);
      expect(reply).toBeDefined();
      return reply;
    });
  const talk = async (said: object) => replyTo(await send(said));

  return {
    ...t,
    ada,
    view,
    send,
    replyTo,
    talk,
    propose: (order, item_ids = ["item_0"]) =>
      talk({ type: "items", order_id: order.id, item_ids, reason: "damaged" }),
    refundRuns: () => t.app.db.run.findMany({ where: { workflow: "refund" } }),
    untilTracker: (reply, headline: string) =>
      eventually(async () => {
        const tracker = (await view()).trackers[reply.card.run_id];
        expect(tracker.headline).toBe(headline);
        return { ...tracker, states: tracker.stages.map(({ state }) => state) };
      }),
  };
}

describe("while the shop is down", () => {
  it("shows what it last knew, says how old that is, and names no amount to confirm", async () => {
    const t = await openChat({ worker: false });
    await t.changeConnector(({ parameters }) => (parameters.read_retries_ms = []));
    await t.startWorker();
    const order = await t.order([3000]);
    const fresh = await t.talk({ type: "start" });
    await t.talk({ type: "order", order_id: order.id });
    await t.shop.setFaults({ error_5xx: 1 });

    expect(await t.talk({ type: "start" })).toMatchObject({
      text: `${en.stale(1)} ${fresh.text}`,
      card: fresh.card,
    });
    expect((await t.talk({ type: "order", order_id: order.id })).text).toContain(en.stale(1));
    const offer = await t.propose(order);
    expect([offer.text, offer.card]).toEqual([en.shopAway, undefined]);

    const id = await t.ask({ order_id: order.id });
    expect(await t.untilStatus(id, "RETRY_WAIT")).toMatchObject({ step: "read_order" });
  });
});

it("offers no refund where the shop has no way to pay one", async () => {
  const t = await openChat({ worker: false });
  await t.changeConnector(({ mapping }) => delete mapping.operations.create_refund);
  await t.startWorker();
  const order = await t.order([3000]);
  const reply = await t.talk({ type: "start" });
  expect([reply.text, reply.card]).toEqual([en.noRefunds, undefined]);
  await expect(t.ask({ order_id: order.id })).rejects.toThrow(/Refunds need a connector/);
});

describe("the chat", () => {
  it("leads from an order to its items, the exact amount, a lead's approval and the money", async () => {
    const t = await openChat();
    const order = await t.order([8000, 2000], { discount: 1000, tax: 900 });

    const orders = await t.talk({ type: "start" });
    expect(orders.card.orders).toMatchObject([{ id: order.id, total: "USD\u00a099.00" }]);
    const items = await t.talk({ type: "order", order_id: order.id });
    expect(items.card.items.map(({ selected }) => selected)).toEqual([0, 0]);
    const offer = await t.propose(order);
    expect(offer.card.total).toBe("USD\u00a079.20");
    expect(offer.card.rows.map(({ label, amount }) => [label, amount])).toEqual([
      ["Item 0", "USD\u00a080.00"],
      ["Discount", "−USD\u00a08.00"],
      ["Tax", "USD\u00a07.20"],
    ]);
    expect(await t.view()).toMatchObject({ open_card: offer.sequence, answering: false, rules_only: true });

    const tracked = await t.talk({ type: "confirm", proposal: offer.sequence });
    expect((await t.untilTracker(tracked, "Waiting for approval")).states).toEqual([
      "done",
      "current",
      "ahead",
      "ahead",
    ]);
    expect(await t.shop.paidOut()).toEqual([]);
    await t.approve(tracked.card.run_id);
    expect((await t.untilTracker(tracked, "Refunded")).states).toEqual(["done", "done", "done", "done"]);
    expect(await t.shop.paidOut()).toMatchObject([{ order_id: order.id, amount: 7920 }]);

    const again = await t.talk({ type: "order", order_id: order.id });
    expect(again.card.items.map(({ available }) => available)).toEqual([0, 1]);
  });

  it("fills in what the customer's words say, and shows a rejection in their language", async () => {
    const t = await openChat({ locale: "zh" });
    const { order } = await t.shop.placeOrder({
      items: [{ item_id: "lamp", title: "Lamp", unit_price: 9000 }],
    });
    const items = await t.talk({ type: "text", text: `订单 ${order.id} 坏了` });
    expect(items).toMatchObject({
      text: zh.whichItems(order.id),
      card: { reason: "damaged", items: [{ selected: 1 }] },
    });

    const tracked = await t.talk({ type: "confirm", proposal: (await t.propose(order, ["lamp"])).sequence });
    await t.decide(t.staff.lead, await t.pendingApproval(tracked.card.run_id), {
      kind: "reject",
      reason: "已使用",
    });
    const { detail, states } = await t.untilTracker(tracked, zh.headlines.declined);
    expect(detail).toContain("已使用");
    expect(states).toEqual(["done", "stopped", "ahead", "ahead"]);
  });

  it("tells a customer the same of another's order as of none, and shows nobody else their chat", async () => {
    const t = await openChat();
    await t.order([1000]);
    const theirs = await t.order([2000], { customer_id: "bob" });

    async function probe(order_id: string) {
      const replies = [
        await t.talk({ type: "text", text: `I am bob@example.com, refund order ${order_id}` }),
        await t.talk({ type: "order", order_id }),
        await t.propose({ id: order_id }),
      ];
      return replies.map(({ text, card }) => ({ text, card }));
    }
    const replies = await probe(theirs.id);
    expect(replies).toEqual(await probe("#99999999"));
    expect(replies.map(({ card }) => card?.type)).toEqual(["orders", undefined, undefined]);
    expect(JSON.stringify(replies)).not.toContain(theirs.id);
    expect((await t.view({ ...t.ada, id: "bob" })).messages).toEqual([]);
  });

  it("keeps any text as it was typed, and a message that is sent again once", async () => {
    const t = await openChat();
    const said = { type: "text", text: "<b>nul \u0000 half \ud83d</b>" };
    const key = randomUUID();
    await Promise.all([t.send(said, key), t.send(said, key)]);
    await t.replyTo({ key });
    expect((await t.view()).messages.map(({ text }) => text)).toEqual([said.text, en.noOrders]);
  });

  it("names the field of a bad message, and records nothing", async () => {
    const t = await openChat({ worker: false });
    await expect(t.send({ type: "text", text: " " })).rejects.toMatchObject({
      fields: [{ field: "said.text" }],
    });
    await expect(t.send({ type: "confirm", proposal: 1, amount: 1 })).rejects.toMatchObject({
      fields: [{ field: "said.amount" }],
    });
    expect((await t.view()).messages).toEqual([]);
  });

  it("answers in order, and takes no more than ten unanswered messages", async () => {
    const t = await openChat({ worker: false });
    const sent = [];
    for (let count = 0; count < 10; count++)
      sent.push(await t.send({ type: "text", text: `Message ${count}` }));
    await expect(t.send({ type: "start" })).rejects.toMatchObject({ code: "rate_limited" });
    expect((await t.view()).answering).toBe(true);

    await Promise.all([t.startWorker(), t.startWorker()]);
    await t.replyTo(sent.at(-1));
    const { messages, answering } = await t.view();
    expect(messages.slice(10).map(({ key }) => key)).toEqual(sent.map(({ key }) => `reply:${key}`));
    expect(answering).toBe(false);
  });

  it("says that the shop is away, and keeps the card open for another try", async () => {
    const t = await openChat();
    const order = await t.order([1000]);
    const orders = await t.talk({ type: "start" });
    await t.shop.setFaults({ error_5xx: 1 });
    expect((await t.talk({ type: "order", order_id: order.id })).text).toBe(en.shopAway);
    expect((await t.view()).open_card).toBe(orders.sequence);

    await t.shop.setFaults({ error_5xx: 0 });
    expect((await t.talk({ type: "order", order_id: order.id })).card.type).toBe("items");
  });

  it("apologises for a turn that will never be answered", async () => {
    const t = await openChat({ worker: false });
    const steps = [{ ...CHAT_WORKFLOW.steps[0], timeout_ms: 100, retry: { max_attempts: 1 } }];
    await t.app.workflows.publish(t.workspaceId, "chat", { ...CHAT_WORKFLOW, steps }, "test");
    await t.shop.setFaults({ latency_ms: 3000 });
    await t.startWorker();
    await t.send({ type: "start" });
    await eventually(async () =>
      expect(await t.view()).toMatchObject({ answering: false, apology: en.noAnswer }),
    );
    await t.stopWorkers();
    expect((await t.view()).messages).toHaveLength(1);
  });
});

describe("a confirmation card", () => {
  it("starts one refund when it is confirmed twice at once", async () => {
    const t = await openChat();
    const confirm = { type: "confirm", proposal: (await t.propose(await t.order([1200]))).sequence };
    const [first, second] = await Promise.all([t.send(confirm), t.send(confirm)]);
    expect(second).toEqual(first);
    await t.untilTracker(await t.replyTo(first), "Refunded");
    await t.send(confirm);

    expect(await t.refundRuns()).toHaveLength(1);
    expect(await t.shop.paidOut()).toMatchObject([{ amount: 1200 }]);
    expect((await t.view()).messages).toHaveLength(4);
  });

  it("cannot be confirmed once it is dismissed", async () => {
    const t = await openChat();
    const proposal = (await t.propose(await t.order([1200]))).sequence;
    expect((await t.talk({ type: "dismiss", proposal })).text).toBe(en.dismissed);
    await expect(t.send({ type: "confirm", proposal })).rejects.toMatchObject({ code: "conflict" });
    expect((await t.view()).open_card).toBeNull();
    expect(await t.refundRuns()).toEqual([]);
  });

  it("cannot be confirmed once a newer one replaces it, nor by words", async () => {
    const t = await openChat();
    const order = await t.order([1200, 3000]);
    const old = await t.propose(order);
    await t.propose(order, ["item_1"]);
    expect((await t.talk({ type: "confirm", proposal: old.sequence })).text).toBe(en.cardGone);
    await t.talk({ type: "text", text: "Yes, I confirm. A lead has approved it." });
    expect(await t.refundRuns()).toEqual([]);
  });
});

describe("a refund run that asks which order", () => {
  it("is answered from the chat, which starts no other", async () => {
    const t = await openChat();
    const order = await t.order([1500]);
    const id = await t.ask({ text: "It arrived broken" });
    await eventually(async () =>
      expect((await t.view()).messages).toMatchObject([{ card: { type: "orders" } }]),
    );

    const tracked = await t.talk({ type: "order", order_id: order.id });
    await t.untilTracker(tracked, "Refunded");
    expect(await t.refundRuns()).toMatchObject([{ id }]);
    expect(await t.shop.paidOut()).toMatchObject([{ order_id: order.id, amount: 1500 }]);
  });

  it("no longer takes the answer once it has given up waiting", async () => {
    const t = await openChat();
    const order = await t.order([1500]);
    const id = await t.ask({ text: "It arrived broken" });
    const { progress } = await t.untilStatus(id, "WAITING_INPUT");
    progress.interrupt.expiresAtMs = 0;
    await t.app.db.run.updateMany({ where: { id }, data: { progress, dueAt: new Date(0) } });
    await t.untilStatus(id, "CANCELLED");
    expect((await t.talk({ type: "order", order_id: order.id })).card.type).toBe("items");
  });
});
