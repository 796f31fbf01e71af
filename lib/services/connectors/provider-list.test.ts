import { expect, it } from "vitest";
import { SHOP_TOOLS } from "@/lib/after-sales/tools/shop-tools";
import { openDemo } from "@/test/harness";
import { openProviderList } from "./provider-list";

const DAY_MS = 86_400_000;

/** A shop that has made so many refunds, each in a request of its own. */
async function shopWithRefunds(count: number) {
  const demo = await openDemo({ worker: false });
  const span = { fromMs: Date.now() - 1, toMs: Date.now() + 30 * DAY_MS };
  const { order, request } = await demo.shop.placeOrder();
  const made = [];
  for (let index = 0; index < count; index += 1) {
    const { body } = await demo.shop.refund({ ...request, amount: index + 1 }, `key-${index}`);
    made.push(body.refund);
  }

  async function readAll(name, within = span) {
    const list = await openProviderList(demo.app, demo.workspaceId, name);
    const windows = [];
    for await (const window of list.windows(within)) windows.push(window);
    return { windows, records: windows.flatMap((window) => window.records) };
  }
  return { ...demo, span, order, made, readAll };
}

it("lists refunds and their orders, in windows that leave no gap", async () => {
  const { span, order, made, readAll } = await shopWithRefunds(3);
  const { windows, records } = await readAll("list_refunds");
  expect(records.map(({ id, amount }) => [id, amount])).toEqual(made.map(({ id, amount }) => [id, amount]));
  expect([...windows.map(({ fromMs }) => fromMs), span.toMs]).toEqual([
    span.fromMs,
    ...windows.map(({ toMs }) => toMs),
  ]);
  expect((await readAll("list_refunded_orders")).records.map(({ id }) => id)).toEqual([order.id]);
});

it("takes in a span's first moment and leaves out its last", async () => {
  const { span, made, readAll } = await shopWithRefunds(1);
  const atMs = Date.parse(made[0].created_at);
  expect((await readAll("list_refunds", { fromMs: atMs, toMs: atMs + 1 })).records).toHaveLength(1);
  expect((await readAll("list_refunds", { fromMs: span.fromMs, toMs: atMs })).records).toEqual([]);
});

it("narrows a window that has too many pages, and fails where even a second has", async () => {
  const { readAll, changeConnector, shop } = await shopWithRefunds(0);
  const past = { fromMs: Date.now() - 400 * DAY_MS, toMs: Date.now() };
  const expected = (await readAll("list_refunds", past)).records.map(({ id }) => id).sort();
  expect(expected.length).toBeGreaterThan(2);

  await changeConnector((connector) => {
    const { request } = connector.mapping.operations.list_refunds;
    request.query = request.query.replace("100", "1");
    connector.parameters.max_pages = 2;
  });
  expect((await readAll("list_refunds", past)).records.map(({ id }) => id).sort()).toEqual(expected);

  await changeConnector((connector) => {
    connector.mapping.operations.list_refunds.paging.next = `"more"`;
    connector.parameters.max_pages = 1;
  });
  await expect(readAll("list_refunds", past)).rejects.toThrow("more than 1 pages");
  expect(await shop.paidOut()).toEqual([]);
});

it("sits out a rate limit", async () => {
  const { readAll, scriptFault } = await shopWithRefunds(2);
  await scriptFault("rate_limit", 1, "GET", "/api/reports/refunds");
  expect((await readAll("list_refunds")).records).toHaveLength(2);
});

it("is absent where the connector lacks it, and is never a step's or a model's tool", async () => {
  const { app, workspaceId, changeConnector } = await shopWithRefunds(0);
  for (const name of ["list_refunds", "list_refunded_orders"]) {
    expect(SHOP_TOOLS).not.toHaveProperty(name);
    expect(await app.engine.tools(workspaceId, name, {})).toBeNull();
  }
  await changeConnector((connector) => delete connector.mapping.operations.list_refunds);
  expect(await openProviderList(app, workspaceId, "list_refunds")).toBeNull();
});
