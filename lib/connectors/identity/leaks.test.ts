import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { openConnector } from "@/test/connect";
import { openConnectedEngine } from "@/test/connected-engine";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";
import { verifyEvent } from "../webhooks/read-event";
import { scrub } from "./scrub";

const SECRET = "a-secret-that-must-stay-in";

async function everythingStored({ db }): Promise<string> {
  const tables = await db.$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`;
  const dumps = tables.map(({ tablename }) => db.$queryRawUnsafe(`SELECT t::text FROM "${tablename}" t`));
  return JSON.stringify(await Promise.all(dumps));
}

it("keeps a secret out of every table, though the provider quotes it in results, errors and headers", async () => {
  const provider = await mockServer(({ method, headers: { authorization: heard } }) => ({
    status: method === "GET" ? 200 : 400,
    headers: { "x-heard": heard },
    body: { message: `You sent ${heard}`, [heard]: [heard] },
  }));
  const document = smallConnector(provider.url, (draft) => {
    draft.identity = { type: "bearer", token: { secret: "api_key" } };
    draft.mapping.error = "body.message";
    draft.mapping.operations.look.result = "[body, headers]";
  });
  const t = await openConnectedEngine(document, ["look", "pay"], { secrets: { api_key: SECRET } });
  await t.startWorker();
  await t.untilStatus(await t.start(), "FAILED");

  const stored = await everythingStored(t.app);
  expect(stored).toContain("It said: You sent Bearer [secret]");
  expect(stored).not.toContain(SECRET);
});

it("gives a run that is taken up again the secret as it is then", async () => {
  const provider = await mockServer({ body: { id: "1" } });
  const document = smallConnector(
    provider.url,
    (draft) => (draft.identity = { type: "bearer", token: { secret: "api_key" } }),
  );
  const t = await openConnectedEngine(document, ["look", "wait", "pay"], { secrets: { api_key: "before" } });
  const stop = await t.startWorker();
  const id = await t.start();
  const { interruptId } = await t.untilStatus(id, "WAITING_INPUT");
  await stop();

  await t.app.switchboard.keyring(t.workspaceId, "provider").replace("api_key", "after");
  await t.startWorker();
  await t.answer(id, interruptId);
  await t.untilStatus(id, "SUCCEEDED");
  expect(provider.requests.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer before",
    "Bearer after",
  ]);
});

it.each([
  ["inside another", ["abcdef", "abcdef-and-the-rest"], "abcdef-and-the-rest", "[secret]"],
  ["in quoted JSON", ['pass"word'], JSON.stringify({ sent: 'pass"word' }), '{"sent":"[secret]"}'],
])("masks the whole of a secret that is %s", (_, secrets, text, masked) => {
  expect(scrub(text, secrets)).toBe(masked);
});

describe("an address that is itself a secret", () => {
  async function begin(rest: string, answer) {
    const provider = await mockServer(answer);
    const document = smallConnector(provider.url, ({ mapping }) => (mapping.error = "body.message"));
    const t = await openConnector(document, { address: provider.url + rest });
    document.protocol.url = { secret: "address" };
    await t.app.connectors.publish(t.workspaceId, "provider", document, "test");
    const connector = await t.app.switchboard.open(t.workspaceId, "provider", 2);
    return { provider, reply: await connector.tool("pay").send({}, "key", 5000) };
  }

  it.each([`/hooks/${SECRET}`, `/hooks?token=${SECRET}`])("is masked in an error: %s", async (rest) => {
    const { reply } = await begin(rest, ({ url }) => ({
      status: 400,
      body: { message: `Cannot POST ${url}, since ${SECRET} is unknown` },
    }));
    expect(reply.failure.message).toContain("[secret]");
    expect(JSON.stringify(reply)).not.toContain(SECRET);
  });

  it("keeps its query apart from the request's path", async () => {
    const { provider } = await begin("/hooks/?token=t", { body: { id: "1" } });
    expect(provider.requests).toMatchObject([{ url: "/hooks/payments?token=t" }]);
  });
});

it("takes no key to another host in a redirect that repeats the query", async () => {
  const elsewhere = await mockServer({ body: { id: "1" } });
  const provider = await mockServer(({ url }) => ({
    status: 301,
    headers: { location: elsewhere.url + url },
  }));
  const document = smallConnector(provider.url, (draft) => {
    draft.identity = { type: "api_key", key: { secret: "api_key" }, placement: { in: "query", name: "key" } };
    draft.protocol.egress.hosts = [new URL(elsewhere.url).host];
    draft.mapping.operations.look.request.query = `{"page": 2}`;
  });
  const { read } = await openConnector(document, { api_key: SECRET });
  expect(await read("look")).toEqual({ id: "1" });
  expect(elsewhere.requests).toMatchObject([{ url: "/things?page=2" }]);
});

it("masks the secrets that a webhook quotes", async () => {
  const document = smallConnector("http://127.0.0.1", (draft) => {
    const signature = { type: "hmac_sha256", given: "headers.signature", encoding: "hex" };
    draft.identity = { type: "bearer", token: { secret: "api_key" } };
    draft.protocol.webhooks = { secret: { secret: "hook" }, signature, id: "event.id" };
    draft.mapping.events = [{ when: "true", means: "job_failed", result: "event" }];
  });
  const { connector } = await openConnector(document, { api_key: SECRET, hook: "hook-secret" });
  const body = JSON.stringify({ message: `${SECRET} is revoked. Signed with hook-secret` });
  const signature = createHmac("sha256", "hook-secret").update(body).digest("hex");
  const event = await verifyEvent(connector, { body, headers: { signature } });
  expect((await event.read()).value.value).toEqual({ message: "[secret] is revoked. Signed with [secret]" });
});
