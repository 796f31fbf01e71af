import { expect, it } from "vitest";
import { call, openShopChat } from "@/test/models/shop-chat";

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
