import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sum } from "./money";
import { openShop, scratchDirectory } from "./shop-fixture";
import { readStoreFile } from "./store-file";

const PUBLIC_STORE = fileURLToPath(new URL("../../shared/data/retail/db.json", import.meta.url));
const THREE_WEEKS_MS = 21 * 86_400_000;

function smallStore() {
  const jar = { item_id: "11", options: { size: "small" }, price: 19.99 };
  const line = () => ({ ...jar, name: "Jar", product_id: "1" });
  return {
    products: { 1: { product_id: "1", name: "Jar", variants: { 11: { ...jar, available: true } } } },
    users: {
      zoe: {
        user_id: "zoe",
        name: { first_name: "Zoë", last_name: "Park" },
        email: "zoe@example.com",
        payment_methods: { card: { id: "card", source: "credit_card", brand: "visa", last_four: "0042" } },
      },
    },
    orders: {
      "#A1": {
        order_id: "#A1",
        user_id: "zoe",
        status: "delivered",
        items: [line(), line()],
        payment_history: [
          { transaction_type: "payment", amount: 39.98, payment_method_id: "card" },
          { transaction_type: "refund", amount: 0.1 + 0.2, payment_method_id: "card" },
        ],
      },
    },
  };
}

async function saved(contents: string | Buffer) {
  const path = join(await scratchDirectory(), "store.json");
  await writeFile(path, contents);
  return path;
}

test.each(["", "\uFEFF"])("a store file that starts with %j loads in exact cents", async (start) => {
  const shop = await openShop({ storeFile: await saved(start + JSON.stringify(smallStore())) });
  expect((await shop.get("/api/orders/%23A1")).body.order).toMatchObject({
    customer: { id: "zoe", name: "Zoë Park" },
    line_items: [{ item_id: "11", quantity: 2, unit_price: 1999 }],
    total_amount: 3998,
    payments: [{ id: "pay_A1_1", method: "Visa ending 0042", amount: 3998 }],
    refunds: [{ payment_id: "pay_A1_1", amount: 30, reference: null }],
  });
  expect(await shop.paidOut()).toEqual([]);
});

test("a directory keeps the store that it loaded, and refuses another", async () => {
  const storeFile = await saved(JSON.stringify(smallStore()));
  const { dataDir, close, placeOrder } = await openShop({ storeFile });
  await placeOrder();
  await close();
  const other = await saved(JSON.stringify({ ...smallStore(), orders: {} }));
  await expect(openShop({ dataDir, storeFile: other })).rejects.toThrow("already holds another shop");
  const reopened = await openShop({ dataDir, storeFile });
  expect((await reopened.get("/_orders")).body.orders).toHaveLength(2);
});

test.each([
  [".items[0].price: 19.995 is not a whole number of cents", (order) => (order.items[0].price = 19.995)],
  [".items[0].price: expected number, received string", (order) => (order.items[0].price = "19.99")],
  [
    '.items[1].price: item "11" already has another price in this order',
    (order) => (order.items[1].price = 5),
  ],
  ['.user_id: there is no user "constructor"', (order) => (order.user_id = "constructor")],
  ['.order_id: "#A2" is not the key that it is filed under', (order) => (order.order_id = "#A2")],
  [".payment_history: the payments come to 39.98 and the items to 19.99", (order) => order.items.pop()],
])("an order is refused at %s", async (problem, spoil) => {
  const store = smallStore();
  spoil(store.orders["#A1"]);
  const path = await saved(JSON.stringify(store));
  await expect(readStoreFile(path)).rejects.toThrow(
    `The store file ${path} is wrong at orders["#A1"]${problem}.`,
  );
});

test.each([
  ["is not JSON", '{"products":\n'],
  ["is wrong at its top level", "[]"],
  ["is wrong at products", "{}"],
  ["is not UTF-8 text", Buffer.from(JSON.stringify(smallStore()), "latin1")],
])("a file that %s is refused", async (problem, contents) => {
  const path = await saved(contents);
  await expect(readStoreFile(path)).rejects.toThrow(`The store file ${path} ${problem}`);
});

test("a missing file is refused by name", async () => {
  const path = join(await scratchDirectory(), "absent.json");
  await expect(readStoreFile(path)).rejects.toThrow(
    `The store file ${path} cannot be read: no such file or directory.`,
  );
});

test.skipIf(!existsSync(PUBLIC_STORE))(
  "the public store's 1,000 orders load with their ids and amounts",
  async () => {
    const file = JSON.parse(await readFile(PUBLIC_STORE, "utf8"));
    const shop = await openShop({ storeFile: PUBLIC_STORE });
    const { orders, featured } = (await shop.get("/_orders")).body;
    expect(orders.map((order) => order.id)).toEqual(Object.keys(file.orders));
    expect(orders).toHaveLength(1000);
    for (const order of orders) {
      const source = file.orders[order.id];
      expect(order).toMatchObject({ status: source.status, customer: { id: source.user_id } });
      expect(order.total_amount / 100).toBe(source.payment_history[0].amount);
      expect(sum(order.line_items.map((line) => line.quantity))).toBe(source.items.length);
      expect(sum(order.refunds.map((refund) => refund.amount))).toBe(
        order.status === "cancelled" ? order.total_amount : 0,
      );
      expect(Date.now() - Date.parse(order.placed_at)).toBeLessThan(THREE_WEEKS_MS);
    }
    const withDeliveries = new Set(
      orders.filter((order) => order.delivered_at).map((order) => order.customer.id),
    );
    expect(featured.filter((id) => withDeliveries.has(id))).toHaveLength(5);
    expect(await shop.paidOut()).toEqual([]);
  },
);
