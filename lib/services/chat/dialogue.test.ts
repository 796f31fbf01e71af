import { describe, expect, it } from "vitest";
import { GUIDE_WORDING } from "@/lib/after-sales/wording/guide";
import { MAYA, OFFICE, openActions } from "@/test/actions";
import { chatAs } from "@/test/guided-chat";

const GIFT_CARD = `gift_card_${MAYA}`;

/** Answers a card with what the customer's words have filled in, and nothing of its own. */
function asFilledIn(card) {
  switch (card.type) {
    case "items": {
      const click = { reason: card.reason ?? undefined, method_id: card.methods[0]?.id || undefined };
      if (card.scopes[0] === "amount") return { ...click, type: "amount", amount: card.amount };
      return {
        ...click,
        type: "items",
        item_ids: card.items.flatMap(({ id, selected }) => (selected ? id : [])),
      };
    }
    case "variants":
      return { type: "variants", new_item_ids: card.units.map(({ selected }) => selected) };
    case "note":
      return { type: "note", text: card.text };
    case "confirm":
      return { type: "confirm", word: card.word ?? undefined };
  }
}

/** PENDING and DELIVERED stand for order numbers, and SMALL for a pending order of 30.00 with 5.00 of shipping. */
const DIALOGUES = [
  {
    en: "Please cancel order PENDING, I ordered it by mistake",
    zh: "订单 PENDING 拍错了，请帮我取消",
    cards: ["confirm"],
    changes: [{ type: "cancel", reason: "ordered_by_mistake" }],
    paid: (t) => [t.pending.total_amount],
  },
  {
    en: "Please change the skillet in order PENDING to the 10 inch size",
    zh: "订单 PENDING 还没发货，帮我把 skillet 的尺寸改成 10 寸",
    cards: ["items", "variants", "confirm"],
    changes: [{ type: "items" }],
    paid: () => [1516],
  },
  {
    en: "Send order PENDING to my office instead",
    zh: "订单 PENDING 改寄到公司",
    cards: ["confirm"],
    changes: [{ type: "address" }],
  },
  {
    en: "Make my office my default address",
    zh: "把默认地址改成公司",
    cards: ["confirm"],
    changes: [{ type: "default_address" }],
  },
  {
    en: "I want to pay for order SMALL with my gift card instead",
    zh: "订单 SMALL 的支付方式改成礼品卡",
    cards: ["confirm"],
    changes: [{ payment_method_id: GIFT_CARD }],
    paid: () => [3500],
  },
  {
    en: "Add a note to order PENDING: ring twice",
    zh: "给订单 PENDING 加个备注：请按两次门铃",
    cards: ["note"],
    changes: [{ type: "note" }],
  },
  {
    en: "I want to return the kettle from order DELIVERED, it leaks",
    zh: "订单 DELIVERED 的 kettle 坏了，我要退货",
    cards: ["items", "confirm"],
    changes: [{ type: "return" }],
    paid: () => [6851],
  },
  {
    en: "Exchange the lantern in order DELIVERED for a black one",
    zh: "订单 DELIVERED 的 lantern 我想换货，要黑色的",
    cards: ["items", "variants", "confirm"],
    changes: [{ type: "exchange" }],
    paid: () => [974],
  },
  {
    en: "The kettle in order DELIVERED is broken, I want a refund",
    zh: "订单 DELIVERED 的 kettle 坏了，我要退款",
    cards: ["items", "confirm"],
    paid: () => [6851],
  },
  {
    en: "Refund the shipping fee of order SMALL",
    zh: "订单 SMALL 请退运费",
    cards: ["confirm"],
    paid: () => [500],
  },
  {
    en: "The box of order DELIVERED was damaged, refund me $4.50 as store credit",
    zh: "订单 DELIVERED 的包装破了，请退款 4.50 美元到店铺余额",
    cards: ["items", "confirm"],
    paid: () => [450],
    credit: 4.5,
  },
];

describe.each(["en", "zh"] as const)("in %s", (locale) => {
  it("serves every action from one message, and sends nothing before the last click", async () => {
    const t = await openActions();
    const chat = chatAs(t, MAYA, locale);
    for (const { cards, changes = [], paid = () => [], credit = 0, ...texts } of DIALOGUES) {
      await t.shop.send("POST", "/_reset");
      await t.app.db.reservation.deleteMany();
      const small = await t.order([3000], { customer_id: MAYA, status: "pending", shipping: 500 });
      const ids = { PENDING: t.pending.id, DELIVERED: t.delivered.id, SMALL: small.id };
      const text = texts[locale].replace(/PENDING|DELIVERED|SMALL/, (name) => ids[name]);

      // So many dialogues are more than a minute's allowance.
      await t.app.db.message.updateMany({ data: { createdAt: new Date(0) } });
      let reply = await chat.write(text);
      for (const type of cards) {
        expect(reply.card?.type, `${text}: ${reply.text}`).toBe(type);
        expect([await t.changes(), await t.paid()]).toEqual([[], []]);
        reply = await chat.click(asFilledIn(reply.card));
      }
      expect((await t.finish(reply.card.run_id)).status, text).toBe("SUCCEEDED");
      expect([await t.changes(), await t.paid()], text).toMatchObject([changes, paid(t)]);
      expect((await t.store()).users[MAYA].payment_methods.store_credit?.balance ?? 0, text).toBe(credit);
      const { trackers, open_cards } = await chat.view();
      expect([trackers[reply.card.run_id].tone, open_cards]).toEqual(["success", []]);
    }
  }, 180_000);

  it("says where the last order is, and offers to send it to the saved office", async () => {
    const t = await openActions();
    const chat = chatAs(t, MAYA, locale);
    await chat.write(
      {
        en: "where is my last order, and send it to my office instead",
        zh: "我最近的订单到哪了？改寄到公司吧",
      }[locale],
    );
    const [, status, offer] = (await chat.view()).messages;
    expect(status).toMatchObject({
      card: { type: "status", order_id: t.pending.id, stage: GUIDE_WORDING[locale].stages.pending },
      sources: [{ kind: "order_system" }],
    });
    await t.finish((await chat.click({ type: "confirm" })).card.run_id);
    expect(offer.card.rows.at(-1).value).toContain(OFFICE.line1);
    expect(await t.changes()).toMatchObject([
      { order_id: t.pending.id, address: { address1: OFFICE.line1 } },
    ]);
  });

  it("tells where a refund stands, talks, and calls a person", async () => {
    const t = await openActions();
    const chat = chatAs(t, MAYA, locale);
    const words = GUIDE_WORDING[locale];
    const [hello, chase, thanks, person] = {
      en: [
        "Hi there",
        `Where is my refund for ${t.delivered.id}?`,
        "Thanks a lot",
        "Let me talk to a person",
      ],
      zh: ["你好", `订单 ${t.delivered.id} 的退款到哪了`, "谢谢", "转人工"],
    }[locale];
    expect((await chat.write(hello)).card.wishes).toHaveLength(12);
    expect((await chat.write(chase)).text).toBe(words.noRefunds(t.delivered.id));
    await t.finish(await t.start({ action: "refund", order_id: t.delivered.id, amount: 500 }));
    expect((await chat.write(chase)).card.refunds).toMatchObject([{ value: "USD\u00a05.00" }]);
    expect((await chat.write(thanks)).text).toBe(words.welcome);
    await chat.write(person);
    expect((await chat.view()).holder).toBe("waiting");
  });
});

it("keeps a message's other wishes across its pickers, and takes an order in words", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const other = await t.order([3000], { customer_id: MAYA, status: "pending" });
  const orders = await chat.write("I need to change the delivery address, and also the payment method");
  expect(orders.card.orders.map(({ id }) => id).toSorted()).toEqual([other.id, t.pending.id].toSorted());

  expect((await chat.write(`order ${other.id}`)).card.type).toBe("address");
  const address = { ...OFFICE, line2: "4242 4242 4242 4242" };
  expect((await chat.click({ type: "address", address })).card.type).toBe("methods");
  await chat.click({ type: "method", method_id: GIFT_CARD });
  const { open_cards } = await chat.view();
  for (const card of open_cards) await t.finish((await chat.talk({ type: "confirm", card })).card.run_id);
  expect(await t.changes()).toMatchObject([
    { order_id: other.id, address: { address1: OFFICE.line1, address2: "•••• •••• •••• ••••" } },
    { order_id: other.id, payment_method_id: GIFT_CARD },
  ]);
});

it("gives each of two orders its own wish, and for one that is too late the reason and what is open", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  await chat.write(`Cancel ${t.delivered.id} and send ${t.pending.id} to my office`);
  const [, refusal, offer] = (await chat.view()).messages;
  expect(refusal.text).toMatch(/has been delivered.*return or exchange/);
  expect(refusal.card.wishes.map(({ topic }) => topic)).toEqual([
    "refund",
    "return",
    "exchange",
    "note",
    "human",
  ]);
  expect(offer.card.request).toMatchObject({ action: "change_address", order_id: t.pending.id });
});

it("adds a note once, however often its card is sent", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const { sequence: card } = await chat.write(`Add a note to order ${t.pending.id}`);
  const sent = await Promise.all(
    ["Ring", "Ring", "Knock"].map((text) => chat.send({ type: "note", card, text })),
  );
  await Promise.all(sent.map(chat.replyTo));
  expect(await t.app.db.run.count({ where: { workflow: "note" } })).toBe(1);
});

it("answers from a help article and names it, and says so where there is none", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const article = { title: "Gift wrapping", body: "We wrap any gift for free." };
  await t.app.agent.articles.documents.publish(t.workspaceId, "wrapping", article, "test");
  expect(await chat.write("Do you do gift wrapping?")).toMatchObject({
    text: article.body,
    sources: [{ kind: "article", id: "wrapping", title: article.title }],
  });
  expect(await chat.write("Zebra xylophone")).toMatchObject({ text: GUIDE_WORDING.en.notUnderstood });
});
