import { expect, it } from "vitest";
import { publishDemoArticles } from "@/cli/demo/articles";
import { CONFIRM, call, openShopChat } from "@/test/models/shop-chat";

it.each(["anthropic", "openai", "ollama"])(
  "tracks the last order and sends it to the office, on %s",
  async (provider) => {
    const t = await openShopChat({ provider, window: 8000 });
    let orderId = "";
    let office = {};
    const replies = await t.talk(
      "where is my last order, and send it to my office instead",
      { calls: [...call("list_orders").calls, ...call("view_account").calls] },
      ({ results: [orders, account] }) => {
        orderId = /newest first: ([^,.]+)/.exec(orders.text)[1];
        office = JSON.parse(/Office: (\{.*\})/.exec(account.text)[1]);
        return call("track_order", { order_id: orderId, show: true });
      },
      () => call("change_order_address", { order_id: orderId, address: office }),
      { text: "It has not shipped yet. Please confirm the new address on the card." },
    );

    expect(orderId).toBe(t.pending.id);
    expect(replies.map(({ card }) => card?.type)).toEqual([undefined, "status", "confirm"]);
    expect(replies[0].sources).toEqual([{ kind: "order_system" }]);
    expect(await t.changes()).toEqual([]);

    await t.untilHeadline(await t.confirm(replies[2]), "Address changed");
    expect(await t.changes()).toMatchObject([{ order_id: orderId }]);
  },
);

it("posts the customer's message once, where the web process died before it could", async () => {
  const t = await openShopChat();
  const { app, workspaceId } = t;
  t.script(call("list_orders"), { text: "Hello!" });
  const { id } = await app.startRun({
    workspaceId,
    requestId: "turn",
    workflow: await app.workflows.require(workspaceId, "chat"),
    input: { key: "first", locale: "en", said: { type: "text", text: "Hi" } },
    customerId: t.maya.id,
    startedBy: "customer",
  });
  await t.untilStatus(id, "SUCCEEDED");

  expect((await t.view()).messages.map(({ text }) => text)).toEqual(["Hi", "Hello!"]);
});

it("takes a yes in free text for nothing, and repairs the claim that follows it", async () => {
  const t = await openShopChat();
  const [, offer] = await t.talk(
    "Cancel my order",
    call("cancel_order", { order_id: t.pending.id }),
    CONFIRM,
  );
  const replies = await t.talk("yes, CONFIRM", { text: "Your order has been cancelled." }, CONFIRM);

  expect(replies.map(({ text }) => text)).toEqual([CONFIRM.text]);
  expect(t.shown()).toContain("The records do not show this");
  expect(await t.actionRuns()).toEqual([]);
  expect((await t.view()).open_cards).toEqual([offer.sequence]);
});

it("corrects its plan after a refusal, and a corrected card replaces the earlier one", async () => {
  const t = await openShopChat();
  const { id: order_id } = await t.buy([3000, 1000]);
  const refund = (item: string) => call("refund_order", { order_id, item_ids: [item] });
  const first = await t.talk(
    "Take it back",
    call("cancel_order", { order_id }),
    refund("item_1"),
    refund("item_0"),
    CONFIRM,
  );
  expect(t.shown()).toContain("wrong_stage");
  expect(first.map(({ card }) => card?.request.item_ids)).toEqual([undefined, ["item_0"]]);

  const [, second] = await t.talk("No, the other one", refund("item_1"), CONFIRM);
  expect((await t.view()).open_cards).toEqual([second.sequence]);
  await t.finish(await t.confirm(second));
  expect(await t.paid()).toEqual([1000]);
});

it("hears of outcomes, staff and photos but of no internal note, and may then say what is true", async () => {
  const t = await openShopChat();
  const { id: order_id } = await t.buy([1250]);
  const [, offer] = await t.talk("Refund please", call("refund_order", { order_id, amount: 12.5 }), CONFIRM);
  await t.finish(await t.confirm(offer));
  await t.finish(await t.start({ action: "note", order_id, text: "A serial returner" }));
  const conversation = await t.app.conversations.open(t.workspaceId, t.maya.id);
  const post = (author, content) => t.app.conversations.post(conversation, { key: author, author, content });
  await post("staff", { text: "Keep the lamp." });
  await post("note", { text: "A serial returner" });
  await post("customer", { text: "Photo", photo: "a-blob" });

  const truth = { text: "Yes, USD 12.50 has been refunded." };
  expect(await t.talk("Where is my refund?", truth)).toMatchObject([truth]);
  expect(t.shown()).toMatch(/Keep the lamp[\s\S]*sent a photo[\s\S]*12\.50 paid[\s\S]*Where is my refund/);
  expect(t.shown()).not.toMatch(/serial|Note/);

  const [again] = await t.talk(
    "Now refund the kettle too",
    { text: "I've refunded it." },
    { text: "Which order?" },
  );
  expect(again.text).toBe("Which order?");
});

it("names the articles that it fetched as its source, in the customer's language", async () => {
  const t = await openShopChat({ locale: "zh" });
  await publishDemoArticles(t.app, t.workspaceId);
  const article = { title: "退款多久到账", body: "超过 500 美元的退款，银行需要更久。" };
  await t.app.agent.articles.documents.publish(t.workspaceId, "refund-times-zh", article, "test");
  const answer = { text: article.body };
  const replies = await t.talk("退款要多久？", call("read_article", { id: "refund-times-zh" }), answer);

  expect(replies).toMatchObject([{ ...answer, sources: [{ kind: "article", title: "退款多久到账" }] }]);
  expect(t.model.requests[0].system).toMatch(/Simplified Chinese[\s\S]*30 天[\s\S]*refund-times-zh/);
  expect((await t.talk("谢谢", { text: "不客气。" }))[0].sources).toBeUndefined();
});

it("finds a variant, and swaps an item for it", async () => {
  const t = await openShopChat();
  const swap = ({ results: [product] }) =>
    call("change_order_items", {
      order_id: t.pending.id,
      item_ids: ["socks-m"],
      new_item_ids: [/^(\S+): L,/m.exec(product.text)[1]],
    });
  const find = (input) => call("find_products", input);
  const [, offer] = await t.talk(
    "Larger socks",
    find({ product_id: "none" }),
    find({ query: "socks" }),
    swap,
    CONFIRM,
  );
  expect(t.shown()).toContain("Not found: there is no such product.");
  await t.untilHeadline(await t.confirm(offer), "Items changed");
});

it("tells the model in plain words that the shop is down", async () => {
  const t = await openShopChat({ change: ({ parameters }) => (parameters.read_retries_ms = []) });
  await t.shop.setFaults({ error_5xx: 1 });
  const sorry = { text: "I cannot reach the shop. Please try again soon." };
  expect(await t.talk("My orders?", call("list_orders"), { text: "Error: shop_away" }, sorry)).toMatchObject([
    sorry,
  ]);
  expect(t.shown()).toMatch(/shop_away.*cannot reach the shop/);
});

it("offers only what the shop can do", async () => {
  const t = await openShopChat({
    change: ({ mapping }) => ["create_refund", "get_product"].map((name) => delete mapping.operations[name]),
  });
  await t.talk("Hello", { text: "Hello!" });
  expect(t.model.requests[0].tools).toEqual([
    ...["list_orders", "track_order", "check_refunds", "view_account"],
    ...["change_order_address", "change_default_address", "leave_note", "ask_for_person"],
  ]);
});

it.each([
  ["model_asked", call("ask_for_person"), 2],
  ["model_invalid_output", { text: "已为您退款。" }, 4],
  ["model_out_of_turns", call("list_orders"), 10],
])("hands over with the cards already made: %s", async (handoffReason, line, calls) => {
  const t = await openShopChat();
  const replies = await t.talk("Cancel it", call("cancel_order", { order_id: t.pending.id }), line);

  expect(t.model.requests).toHaveLength(calls);
  expect(replies.map(({ card }) => card?.type)).toEqual([undefined, "confirm"]);
  expect(JSON.stringify(await t.view())).toMatch(/asked a person to join/);
  expect(JSON.stringify(await t.view())).not.toContain("已为您退款");
  expect(await t.app.db.conversation.findFirst()).toMatchObject({ holder: "waiting", handoffReason });
});

it("lets guided mode answer when the model dies in mid-turn, and shows the calls on the timeline", async () => {
  const t = await openShopChat();
  const order_id = t.pending.id;
  const note = call("leave_note", { order_id, text: "Ring twice" });
  const replies = await t.talk(`Where is order ${order_id}?`, note, { status: 529 });

  expect(replies.map(({ card }) => card?.type).slice(0, 2)).toEqual(["tracker", "status"]);
  const { id } = await t.app.db.run.findFirstOrThrow({ where: { workflow: "chat" } });
  expect(JSON.stringify(await t.eventsOf(id)).match(/"name":"model"/g)).toHaveLength(2);
});

it("lets guided mode answer once the cap is reached", async () => {
  const t = await openShopChat({ caps: { conversation_tokens: 6000 } });
  const replies = await t.talk(`Where is order ${t.pending.id}?`, call("list_orders"));
  expect(t.model.requests.length).toBeLessThan(3);
  expect(replies[0].card.type).toBe("status");
});
