import { jwtVerify } from "jose";
import { expect, test } from "vitest";
import { openShop } from "../shop-fixture";

const WIDGET = {
  consoleUrl: "http://console.test",
  workspaceId: "ws_1",
  secret: "a-widget-secret-of-enough-length-é",
};

/** Keeps the shop's cookie, as a browser would. */
async function visit() {
  const shop = await openShop({ widget: WIDGET });
  let cookie = "";
  const open = (path: string) => fetch(shop.url + path, { headers: { cookie } });
  async function submit(path: string, form: Record<string, string> = {}) {
    const headers = { cookie, origin: shop.url };
    const response = await fetch(shop.url + path, {
      method: "POST",
      headers,
      body: new URLSearchParams(form),
      redirect: "manual",
    });
    cookie = response.headers.get("set-cookie")?.split(";")[0] ?? cookie;
    return response;
  }
  return { shop, open, submit, read: async (path: string) => (await open(path)).text() };
}

test("the chat token names the signed-in customer, for fifteen minutes", async () => {
  const { open, submit } = await visit();
  expect((await open("/chat-token")).status).toBe(401);
  await submit("/sign-in", { customer_id: "maya_okafor" });
  const response = await open("/chat-token");
  expect(response.headers.get("cache-control")).toBe("no-store");
  const { token } = await response.json();
  const { payload } = await jwtVerify(token, Buffer.from(WIDGET.secret), { algorithms: ["HS256"] });
  expect(payload).toEqual({
    sub: "maya_okafor",
    name: "Maya Okafor",
    aud: "ws_1",
    iat: payload.exp - 900,
    exp: payload.exp,
  });
  await submit("/sign-out");
  expect((await open("/chat-token")).status).toBe(401);
});

test("only a featured customer can sign in", async () => {
  const { open, submit } = await visit();
  expect((await submit("/sign-in", { customer_id: "priya_raman" })).status).toBe(404);
  expect((await open("/chat-token")).status).toBe(401);
});

test.each(["/", "/orders", "/inbox"])("%s carries the widget's tag", async (path) => {
  const { read, submit } = await visit();
  await submit("/sign-in", { customer_id: "maya_okafor" });
  expect((await read(path)).match(/<script.*<\/script>/g)).toEqual([
    '<script src="http://console.test/widget.js" data-workspace="ws_1" data-token-url="/chat-token" async></script>',
  ]);
});

test("buying places a delivered order in the customer's currency, and its refund shows", async () => {
  const { shop, read, submit } = await visit();
  const kettle = { product_id: "kettle", item_id: "kettle-moss" };
  expect((await submit("/buy", kettle)).headers.get("location")).toBe("/#sign-in");
  await submit("/sign-in", { customer_id: "haruto_mori" });
  await submit("/buy", kettle);
  const [order] = (await shop.get("/api/customers/haruto_mori/orders")).body.orders;
  expect(order).toMatchObject({ id: "#20001", status: "delivered", currency: "JPY", total_amount: 12_420 });
  const refund = { amount: 1500, currency: "JPY", reason: "dented", reference: "r", items: [] };
  await shop.refund({ order_id: order.id, payment_id: order.payments[0].id, ...refund }, "key");
  expect(await read("/orders")).toContain("Refunded ¥1,500");
});

test("the inbox shows a customer's own messages, as text", async () => {
  const { shop, read, submit } = await visit();
  const message = { subject: "Hello", reference: "r" };
  await shop.send("POST", "/api/messages", {
    ...message,
    customer_id: "maya_okafor",
    text: "<b>For Maya</b>",
  });
  await shop.send("POST", "/api/messages", { ...message, customer_id: "lena_vogt", text: "For Lena" });
  await submit("/sign-in", { customer_id: "maya_okafor" });
  const inbox = await read("/inbox");
  expect(inbox).toContain("&lt;b&gt;For Maya&lt;/b&gt;");
  expect(inbox).not.toContain("For Lena");
});

test("a guest reads a demo customer's mail without signing in, as text with links", async () => {
  const { shop, read } = await visit();
  const [, customer_id] = (await read("/")).match(/name="customer_id" value="([^"]+)"/);
  const text = "Your code is <i>123456</i> http://console.test/chat?a=1&b=2";
  await shop.send("POST", "/api/messages", { customer_id, subject: "Code", text, reference: "one" });
  const page = await read("/mailbox");
  expect(page).toContain("Your code is &lt;i&gt;123456");
  expect(page).toContain('<a href="http://console.test/chat?a=1&amp;b=2">');
});
