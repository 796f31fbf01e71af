import { randomUUID } from "node:crypto";
import { describe, expect, it, onTestFinished } from "vitest";
import { openApp } from "@/lib/services/app";
import { caller, openConnector } from "@/test/connect";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";

const CLIENT = { token_url: "/token", client_id: "us", client_secret: { secret: "client_secret" } };
const BY_CLIENT = { ...CLIENT, type: "oauth2_client_credentials" };
const BY_REFRESH = { ...CLIENT, type: "oauth2_refresh_token", refresh_token: { secret: "refresh_token" } };

/** As strict providers do, each refresh voids the pair before it. */
async function openProvider(identity: object, expires_in = 3600) {
  const state = { refreshToken: "first-refresh-token", scopes: new Map(), grants: [], refusesAll: false };
  const server = await mockServer(({ url, headers, body }) => {
    if (url !== "/token") {
      const token = headers.authorization.replace("Bearer ", "");
      if (state.refusesAll || !state.scopes.has(token)) return { status: 401, body: {} };
      return { body: { id: "1", scope: state.scopes.get(token), token } };
    }
    const form = Object.fromEntries(new URLSearchParams(body));
    state.grants.push(form);
    const client = headers.authorization
      ? atob(headers.authorization.slice(6))
      : `${form.client_id}:${form.client_secret}`;
    if (client !== "us:the-client-secret")
      return { status: 401, body: { error: "invalid_client", error_description: client } };
    if (form.grant_type === "refresh_token") {
      if (form.refresh_token !== state.refreshToken) return { status: 400, body: { error: "invalid_grant" } };
      state.refreshToken = randomUUID();
      state.scopes.clear();
    }
    const access_token = randomUUID();
    state.scopes.set(access_token, form.scope);
    return { body: { access_token, expires_in, refresh_token: form.refresh_token && state.refreshToken } };
  });
  const document = smallConnector(server.url, (draft) => (draft.identity = identity));
  const t = await openConnector(document, {
    client_secret: "the-client-secret",
    refresh_token: state.refreshToken,
  });

  /** Each has an app of its own, and shares only the database. */
  const workers = Array.from({ length: 3 }, () => openApp(t.app.settings));
  onTestFinished(() => Promise.all(workers.map((worker) => worker.close())));
  const readEverywhere = () =>
    Promise.all(
      [...workers, ...workers, ...workers].map(async (worker) => {
        const connector = await worker.switchboard.open(t.workspaceId, "provider");
        return (await connector.tool("look").read({}, caller())).kind;
      }),
    );
  const payments = () => server.requests.filter(({ url }) => url === "/payments");
  return { ...t, state, readEverywhere, payments, pay: () => t.connector.tool("pay").send({}, "key", 5000) };
}

describe.each([
  ["client credentials", BY_CLIENT],
  ["client credentials sent as basic", { ...BY_CLIENT, client_auth: "basic" }],
  ["a refresh token", BY_REFRESH],
])("by %s", (_, identity) => {
  it("one token is fetched for all workers, and one more after they are all refused", async () => {
    const { state, readEverywhere } = await openProvider(identity);
    expect(new Set(await readEverywhere())).toEqual(new Set(["ok"]));
    expect(state.grants).toHaveLength(1);
    state.scopes.clear();
    expect(new Set(await readEverywhere())).toEqual(new Set(["ok"]));
    expect(state.grants).toHaveLength(2);
  });
});

it("gives up after the one more try", async () => {
  const { state, pay, payments } = await openProvider(BY_CLIENT);
  state.refusesAll = true;
  expect(await pay()).toMatchObject({ kind: "rejected", failure: { code: "unauthorized" } });
  expect(payments()).toHaveLength(2);
  expect(state.grants).toHaveLength(2);
});

it("renews a token before it runs out, with the refresh token that came last", async () => {
  const { app, workspaceId, state, pay, payments } = await openProvider(BY_REFRESH, 0.001);
  for (let call = 0; call < 3; call += 1) expect((await pay()).kind).toBe("accepted");
  expect([state.grants.length, payments().length]).toEqual([3, 3]);
  expect(await app.vault.read(workspaceId, "provider/refresh_token")).toBe(state.refreshToken);
});

it("gives reads a token of the narrower scope, and lets no token out or into the database", async () => {
  const { app, state, read, pay } = await openProvider({
    ...BY_CLIENT,
    scope: "read write",
    read_scope: "read",
  });
  expect(await read("look")).toEqual({ id: "1", scope: "read", token: "[secret]" });
  await pay();
  expect([...state.scopes.values()]).toEqual(["read", "read write"]);
  const stored = JSON.stringify(await app.db.accessToken.findMany());
  for (const token of state.scopes.keys()) expect(stored).not.toContain(token);
});

it("sends nothing without a token, and repeats only the code of the refusal", async () => {
  const { pay, payments } = await openProvider({ ...BY_CLIENT, client_id: "someone" });
  const reply = await pay();
  expect(reply).toMatchObject({
    kind: "not_sent",
    failure: { message: "The provider gave us no token (invalid_client)." },
  });
  expect(payments()).toEqual([]);
});

it("takes over from a worker that died while it was fetching", async () => {
  const { app, state, pay } = await openProvider(BY_CLIENT);
  await pay();
  state.scopes.clear();
  await app.db.accessToken.updateMany({ data: { heldUntil: new Date(Date.now() + 300) } });
  expect((await pay()).kind).toBe("accepted");
});
