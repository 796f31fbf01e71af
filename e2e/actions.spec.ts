import { expect, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, openRequest, signIn } from "./staff";

let product: Product;
let api: ReturnType<typeof clientOf>;

test.beforeAll(async () => {
  product = await startProduct();
  api = clientOf(product);
});

test.afterAll(() => product?.stop());

async function start(workflow: string, status: string, fields = {}) {
  const customer_id = `${workflow}_customer`;
  const items = [{ item_id: "lamp", title: "Lamp", unit_price: 12_000 }];
  const order = await api.placeOrder({ customer_id, status, items, shipping: 900 });
  const { body } = await api.post({ workflow, input: { customer_id, order_id: order.id, ...fields } });
  const paid = async () =>
    (await api.books()).filter(({ order_id }) => order_id === order.id).map(({ amount }) => amount);
  return { id: body.id, order, paid };
}

test("a lead reads a cancellation's card, approves it, and the order is refunded", async ({ browser }) => {
  const { order, paid } = await start("cancel", "pending", { reason: "ordered_by_mistake" });
  const lead = await signIn(browser, product, "lead");
  await openRequest(lead, order.id);
  await expect(cardOf(lead).getByRole("heading", { level: 2 })).toContainText("Cancellation");
  await expectAccessible(lead, "Ordered by mistake");
  await approveButtonOf(lead).click();
  await expect.poll(paid).toEqual([12_900]);
});

test("a return waits until someone says that its goods have arrived", async ({ browser }) => {
  const { id, paid } = await start("return", "delivered", { item_ids: ["lamp"] });
  const lead = await signIn(browser, product, "lead");
  await lead.goto(`/runs/${id}`);
  await expectAccessible(lead, "Waiting for the goods to come back");
  expect(await paid()).toEqual([]);
  await lead.getByRole("button", { name: "The goods have arrived" }).click();
  await lead.getByRole("link", { name: "Open the request" }).click();
  await approveButtonOf(lead).click();
  await expect.poll(paid).toEqual([12_900]);
});
