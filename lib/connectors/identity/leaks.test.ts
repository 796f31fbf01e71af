import { expect, it } from "vitest";
import { openConnectedEngine } from "@/test/connected-engine";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";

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
