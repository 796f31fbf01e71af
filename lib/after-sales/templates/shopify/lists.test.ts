import { expect, it } from "vitest";
import { openConnector } from "@/test/connect";
import { readProviderList } from "@/test/provider-list";
import { openShopify } from "@/test/providers/shopify";
import { addRefund } from "@/test/providers/shopify-books";

const FROM_MS = Date.parse("2026-12-24T00:00:00Z");
const TO_MS = Date.parse("2026-12-25T00:00:00Z");
const MORE_THAN_A_SCAN = 251;

async function open(values = {}) {
  const shopify = await openShopify();
  const t = await openConnector(shopify.document(values), shopify.secrets);
  return {
    ...shopify,
    place: () => shopify.place({ lines: [{ price: 1000 }] }),
    refund: (order, createdAt: string, ...transactions: object[]) =>
      Object.assign(addRefund(order, { transactions }), { createdAt }),
    list: (name: string) => readProviderList(t, name, FROM_MS, TO_MS),
  };
}

it("lists a span's refunds and their orders, across scans, and reads no other order in full", async () => {
  const t = await open();
  t.store.scopes = [...t.store.scopes, "read_all_orders"];
  const orders = Array.from({ length: MORE_THAN_A_SCAN }, t.place);
  for (const order of orders) t.refund(order, "2026-12-25T00:00:00Z", { amount: 1 });
  const [first, second, edited] = orders;
  t.refund(first, "2026-12-23T23:59:59Z", { amount: 2 });
  t.refund(first, "2026-12-24T00:00:00Z", { amount: 100 }, { amount: 200 });
  t.refund(second, "2026-12-24T09:00:00Z", { amount: 300, status: "PENDING" });
  t.refund(edited, "2026-12-24T09:00:00Z");
  t.refund(orders.at(-1), "2026-12-24T23:59:59Z", { amount: 400 });

  expect(await t.list("list_refunds")).toMatchObject([
    { order_id: first.name, amount: 100, currency: "USD", settlement: "settled" },
    { order_id: first.name, amount: 200 },
    { order_id: second.name, amount: 300, settlement: "pending" },
    { order_id: orders.at(-1).name, amount: 400 },
  ]);
  expect(t.asked("ListRefunds").map(({ scans }) => scans)).toEqual([true, false, false, false, true, false]);
  const refunded = await t.list("list_refunded_orders");
  expect(refunded.map(({ id }) => id)).toEqual([first.name, second.name, orders.at(-1).name]);
});

it("refuses to list without the scope for older orders, unless the document accepts that", async () => {
  await expect((await open()).list("list_refunds")).rejects.toThrow("read_all_orders");
  expect(await (await open({ recent_orders_suffice: true })).list("list_refunds")).toEqual([]);
});
