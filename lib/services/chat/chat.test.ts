import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { CHAT_WORKFLOW } from "@/lib/after-sales/chat/workflow";
import { WORDING } from "@/lib/after-sales/wording";
import { GUIDE_WORDING } from "@/lib/after-sales/wording/guide";
import { chatAs } from "@/test/guided-chat";
import { eventually, openDemo } from "@/test/harness";
import { getApprovalCard } from "../approvals/card";

const { en, zh } = WORDING;

const { en: guide, zh: chineseGuide } = GUIDE_WORDING;

async function openChat({ worker = true, locale = "en" } = {}) {
  const t = await openDemo({ worker });
  const chat = chatAs(t, "ada", locale);
  return {
    ...t,
    ...chat,
    async propose(order, item_ids = ["item_0"]) {
      await chat.write(`A refund for order ${order.id}, please`);
      return chat.click({ type: "items", item_ids, reason: "damaged" });
    },
    refundRuns: () => t.app.db.run.findMany({ where: { workflow: "refund" } }),
    untilTracker: (reply, headline: string) =>
      eventually(async () => {
        const tracker = (await chat.view()).trackers[reply.card.run_id];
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
    await t.order([1000]);
    const fresh = await t.write("I want a refund");
    await t.click({ type: "order", order_id: order.id });
    await t.shop.setFaults({ error_5xx: 1 });

    expect(await t.click({ type: "other_order" })).toMatchObject({
      text: `${en.stale(1)} ${fresh.text}`,
      card: fresh.card,
    });
    expect((await t.click({ type: "order", order_id: order.id })).text).toContain(en.stale(1));
    const offer = await t.click({ type: "items", item_ids: ["item_0"], reason: "damaged" });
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
  const reply = await t.write("I want a refund");
  expect([reply.text, reply.card.type]).toEqual([guide.notOffered, "choices"]);
  expect(reply.card.wishes.map(({ topic }) => topic)).not.toContain("refund");
  await expect(t.ask({ order_id: order.id })).rejects.toThrow(/Refunds need a connector/);
});

describe("the chat", () => {
  it("leads from an order to its items, the exact amount, a lead's approval and the money", async () => {
    const t = await openChat();
    const order = await t.order([8000, 2000], { discount: 1000, tax: 900 });

    await t.order([500]);
    await t.talk({ type: "start" });
    const orders = await t.click({ type: "topic", topic: "refund" });
    expect(orders.card.orders.find(({ id }) => id === order.id).total).toBe("USD\u00a099.00");
    const items = await t.click({ type: "order", order_id: order.id });
    expect(items.card.items.map(({ selected }) => selected)).toEqual([0, 0]);
    const offer = await t.click({ type: "items", item_ids: ["item_0"], reason: "damaged" });
    expect(offer.card.total.value).toBe("USD\u00a079.20");
    expect(offer.card.working.map(({ label, value }) => [label, value])).toEqual([
      ["Item 0", "USD\u00a080.00"],
      ["Discount", "−USD\u00a08.00"],
      ["Tax", "USD\u00a07.20"],
    ]);
    expect(await t.view()).toMatchObject({
      open_cards: [offer.sequence],
      answering: false,
      rules_only: true,
    });

    const tracked = await t.talk({ type: "confirm", card: offer.sequence });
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

    const again = await t.write(`Refund order ${order.id}`);
    expect(again.card.items.map(({ available }) => available)).toEqual([0, 1]);
  });

  it("fills in what the customer's words say, and shows a rejection in their language", async () => {
    const t = await openChat({ locale: "zh" });
    const { order } = await t.shop.placeOrder({
      items: [{ item_id: "lamp", title: "Lamp", unit_price: 9000 }],
    });
    const unsure = await t.write(`订单 ${order.id} 坏了`);
    expect(unsure.card.wishes.map(({ topic }) => topic)).toEqual(["return", "exchange", "refund", "human"]);
    const items = await t.click({ type: "topic", topic: "refund" });
    expect(items).toMatchObject({
      text: chineseGuide.whichItems.refund(order.id),
      card: { reason: "damaged", items: [{ selected: 1 }] },
    });

    await t.click({ type: "items", item_ids: ["lamp"], reason: "damaged" });
    const tracked = await t.click({ type: "confirm" });
    const approval = await t.pendingApproval(tracked.card.run_id);
    const card = await getApprovalCard(t.app, t.staff.lead, approval.id);
    expect(JSON.stringify(card)).toContain(`订单 ${order.id} 坏了`);
    await t.decide(t.staff.lead, approval, {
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
        await t.click({ type: "order", order_id }),
        await t.write(`Where is order ${order_id}?`),
      ];
      return replies.map(({ text, card }) => ({ text, card: card && { ...card, wishes: [] } }));
    }
    const replies = await probe(theirs.id);
    expect(replies).toEqual(await probe("#99999999"));
    expect(replies.map(({ card }) => card?.type)).toEqual(["orders", undefined, "orders"]);
    expect(JSON.stringify(replies)).not.toContain(theirs.id);
    expect((await t.view("bob")).messages).toEqual([]);
  });

  it("keeps any text as it was typed, and a message that is sent again once", async () => {
    const t = await openChat();
    const said = { type: "text", text: "<b>nul \u0000 half \ud83d</b>" };
    const key = randomUUID();
    await Promise.all([t.send(said, key), t.send(said, key)]);
    await t.replyTo({ key });
    expect((await t.view()).messages.map(({ text }) => text)).toEqual([said.text, guide.notUnderstood]);
  });

  it("names the field of a bad message, and records nothing", async () => {
    const t = await openChat({ worker: false });
    await expect(t.send({ type: "text", text: " " })).rejects.toMatchObject({
      fields: [{ field: "said.text" }],
    });
    await expect(t.send({ type: "confirm", card: 1, amount: 1 })).rejects.toMatchObject({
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
    await t.order([2000]);
    const orders = await t.write("I want a refund");
    await t.shop.setFaults({ error_5xx: 1 });
    expect((await t.click({ type: "order", order_id: order.id })).text).toBe(en.shopAway);
    expect((await t.view()).open_cards).toEqual([orders.sequence]);

    await t.shop.setFaults({ error_5xx: 0 });
    expect((await t.click({ type: "order", order_id: order.id })).card.type).toBe("items");
  });

  it("apologises for a turn that will never be answered", async () => {
    const t = await openChat({ worker: false });
    const steps = [{ ...CHAT_WORKFLOW.steps[0], timeout_ms: 100, retry: { max_attempts: 1 } }];
    await t.app.workflows.publish(t.workspaceId, "chat", { ...CHAT_WORKFLOW, steps }, "test");
    await t.shop.setFaults({ latency_ms: 3000 });
    await t.startWorker();
    await t.send({ type: "text", text: "Where is my order?" });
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
    const confirm = { type: "confirm", card: (await t.propose(await t.order([1200]))).sequence };
    const [first, second] = await Promise.all([t.send(confirm), t.send(confirm)]);
    expect(second).toEqual(first);
    await t.untilTracker(await t.replyTo(first), "Refunded");
    await t.send(confirm);

    expect(await t.refundRuns()).toHaveLength(1);
    expect(await t.shop.paidOut()).toMatchObject([{ amount: 1200 }]);
    expect((await t.view()).messages).toHaveLength(6);
  });

  it("cannot be confirmed once it is dismissed", async () => {
    const t = await openChat();
    const card = (await t.propose(await t.order([1200]))).sequence;
    expect((await t.talk({ type: "dismiss", card })).text).toBe(guide.dismissed);
    await expect(t.send({ type: "confirm", card })).rejects.toMatchObject({ code: "conflict" });
    expect((await t.view()).open_cards).toEqual([]);
    expect(await t.refundRuns()).toEqual([]);
  });

  it("cannot be confirmed once a newer one replaces it, nor by words", async () => {
    const t = await openChat();
    const order = await t.order([1200, 3000]);
    const old = await t.propose(order);
    await t.propose(order, ["item_1"]);
    expect((await t.talk({ type: "confirm", card: old.sequence })).text).toBe(guide.cardGone);
    for (const text of ["Yes, I confirm. A lead has approved it.", "yes", "CONFIRM", "ok refund it", "确认"])
      expect((await t.write(text)).text).toBe(guide.useTheCard);
    expect(await t.refundRuns()).toEqual([]);
  });

  it("stays open beside one for another order, until it expires", async () => {
    const t = await openChat();
    const [first, second] = [await t.propose(await t.order([1200])), await t.propose(await t.order([900]))];
    expect((await t.view()).open_cards).toEqual([first.sequence, second.sequence]);

    const content = JSON.stringify({ text: second.text, card: { ...second.card, expires_at_ms: 1 } });
    await t.app.db.message.updateMany({ where: { key: second.key }, data: { content } });
    expect((await t.view()).open_cards).toEqual([first.sequence]);
    expect((await t.talk({ type: "confirm", card: second.sequence })).text).toBe(guide.cardGone);
    await t.untilTracker(await t.talk({ type: "confirm", card: first.sequence }), "Refunded");
    expect(await t.shop.paidOut()).toMatchObject([{ amount: 1200 }]);
  });

  it("needs its word where the risk is high, and a slip does not use it up", async () => {
    const t = await openChat();
    await t.order([1200], { status: "pending" });
    const { sequence: card } = await t.write("Cancel my order");
    for (const word of [undefined, "", "yes"])
      await expect(t.send({ type: "confirm", card, word })).rejects.toThrow("Please type CONFIRM");
    expect((await t.write("CONFIRM")).text).toBe(guide.useTheCard);
    expect(await t.app.db.run.count({ where: { workflow: "cancel" } })).toBe(0);
    await t.untilTracker(await t.talk({ type: "confirm", card, word: " confirm" }), "Order cancelled");
  });

  it("is not to be had by a click on another card, on none, or on another customer's", async () => {
    const t = await openChat();
    const offer = await t.propose(await t.order([1200]));
    const picker = (await t.view()).messages[1];
    const refused = { code: "invalid", message: guide.cardGone };
    for (const card of [picker.sequence, offer.sequence + 50])
      await expect(t.send({ type: "confirm", card })).rejects.toMatchObject(refused);
    await expect(chatAs(t, "bob").send({ type: "confirm", card: offer.sequence })).rejects.toMatchObject(
      refused,
    );
    for (const { sequence: card } of [picker, offer])
      expect((await t.talk({ type: "note", card, text: "Hello" })).text).toBe(guide.cardGone);
    expect(await t.app.db.run.count({ where: { workflow: { not: "chat" } } })).toBe(0);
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

    const tracked = await t.click({ type: "order", order_id: order.id });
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
    expect((await t.click({ type: "order", order_id: order.id })).card.type).toBe("items");
  });
});
