import { expect, it } from "vitest";
import { MAYA, openActions } from "@/test/actions";
import { chatAs } from "@/test/guided-chat";

const topicsOn = ({ card }) => card.wishes.map(({ topic }) => topic);

it("comes back to an open picker after a question, and keeps what waits behind it after a change of mind", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const both = ["change_address", "change_payment"];
  const asked = await chat.write(`Change the address of order ${t.pending.id}, and also the payment method`);
  expect(topicsOn(asked)).toEqual(both);

  const again = await chat.write(`Where is order ${t.delivered.id}?`);
  expect((await chat.view()).messages.at(-2).card).toMatchObject({
    type: "status",
    order_id: t.delivered.id,
  });
  expect([again.text, topicsOn(again)]).toEqual([asked.text, both]);

  await chat.write("Hello?");
  expect((await chat.view()).open_cards).toEqual([again.sequence]);

  expect(topicsOn(await chat.write(`Also, add a note to order ${t.delivered.id}`))).toEqual([
    "note",
    ...both,
  ]);
  expect(topicsOn(await chat.write(`I want to return order ${t.delivered.id} instead`))).toEqual([
    "return",
    ...both,
  ]);
  expect(topicsOn(await chat.click({ type: "skip" }))).toEqual(both);
  expect(topicsOn(await chat.write("My kettle is broken"))).toContain("exchange");
  expect(topicsOn(await chat.click({ type: "topic", topic: "refund" }))).toEqual([
    "refund",
    "change_payment",
  ]);
});

it("takes an order by its place in the picker, and every item for “all of it”", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  for (const [answer, place] of [
    ["the first one", 0],
    ["2nd", 1],
    ["第二个", 1],
    ["最近那个", 0],
    ["the oldest", -1],
  ] as const) {
    const { card } = await chat.write("I want to track another order");
    expect((await chat.write(answer)).card?.order_id, answer).toBe(card.orders.at(place).id);
  }
  await chat.write(`Refund order ${t.delivered.id}, it is not good at all`);
  const selected = async (text) => (await chat.write(text)).card.items.map((item) => item.selected);
  expect(await selected("not all of it")).toEqual([0, 0, 0]);
  expect(await selected("all of it")).toEqual([1, 1, 1]);
});

it("offers no refund for an item that is being returned", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const order_id = t.delivered.id;
  await t.finish(await t.start({ action: "return", order_id, item_ids: ["kettle-moss"] }), {
    goods: false,
  });
  const { card } = await chat.write(`Refund order ${order_id}`);
  expect(card.items.map(({ available }) => available)).toEqual([0, 1, 1]);
});

it("takes the name of a payment method or a variant as the answer to its picker", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  const small = await t.order([3000], { customer_id: MAYA, status: "pending" });
  expect((await chat.write(`Change the payment method of order ${small.id}`)).card.type).toBe("methods");
  expect((await chat.write("gift card")).card?.request).toMatchObject({ action: "change_payment" });

  await chat.write(`Exchange the lantern in order ${t.delivered.id}`);
  await chat.click({ type: "items", item_ids: ["lantern-brass"] });
  expect((await chat.write("black colour")).card?.units).toMatchObject([{ selected: "lantern-black" }]);
});

it("swaps items in the way that their order's stage allows, whatever the customer calls it", async () => {
  const t = await openActions();
  const chat = chatAs(t, MAYA);
  expect(topicsOn(await chat.write("The socks are the wrong size, can you swap them"))).toEqual([
    "change_items",
  ]);
  expect(topicsOn(await chat.write(`Change the colour in order ${t.delivered.id}`))).toEqual(["exchange"]);
});

it("does not take a complaint as the order to track", async () => {
  const chat = chatAs(await openActions(), MAYA);
  expect((await chat.write("Track an order")).card.type).toBe("orders");
  expect(topicsOn(await chat.write("My kettle is broken"))).toContain("refund");
});
