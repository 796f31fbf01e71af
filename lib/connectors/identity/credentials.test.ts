import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { openConnector } from "@/test/connect";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";

const SECRET = "s3cret/+=& value";
const reference = { secret: "credential" };

/** The provider quotes all that it was sent, as a debugging endpoint or a careless error does. */
async function withIdentity(identity: object) {
  const provider = await mockServer((request) => ({ body: { id: "1", heard: request } }));
  const document = smallConnector(provider.url, (draft) => (draft.identity = identity));
  const t = await openConnector(document, { credential: SECRET });
  const host = new URL(provider.url).host;
  const store = (name: string, value: string, scope: object) =>
    t.app.switchboard
      .keyring(t.workspaceId, "provider")
      .write(name, value, { hosts: [host], access: "write", ...scope }, "test");
  return { ...t, provider, store, pay: () => t.connector.tool("pay").send({}, "key", 5000) };
}

describe("each identity is sent as its provider expects, and is masked in what comes back", () => {
  const basic = Buffer.from(`ada:${SECRET}`).toString("base64");
  const inQuery = new URLSearchParams({ key: SECRET }).toString();

  it.each([
    [{ type: "bearer", token: reference }, { headers: { authorization: `Bearer ${SECRET}` } }, SECRET],
    [
      { type: "basic", username: "ada", password: reference },
      { headers: { authorization: `Basic ${basic}` } },
      basic,
    ],
    [
      { type: "api_key", key: reference, placement: { in: "header", name: "X-Key", prefix: "Token " } },
      { headers: { "x-key": `Token ${SECRET}` } },
      SECRET,
    ],
    [
      { type: "api_key", key: reference, placement: { in: "query", name: "key" } },
      { url: `/things?${inQuery}` },
      inQuery,
    ],
  ])("%o", async (identity, sent, spelling) => {
    const { provider, read } = await withIdentity(identity);
    const echo = JSON.stringify(await read("look"));
    expect(provider.requests).toMatchObject([sent]);
    expect(echo).toContain("[secret]");
    expect(echo).not.toContain(spelling);
  });

  it("hmac signs the time, the method, the path and the body, and never sends its key", async () => {
    const { provider, pay } = await withIdentity({ type: "hmac", key: reference, prefix: "v1=" });
    expect((await pay()).kind).toBe("accepted");
    const [{ headers, body }] = provider.requests;
    const signed = `${headers["x-timestamp"]}\nPOST\n/payments\n${body}`;
    expect(headers["x-signature"]).toBe(`v1=${createHmac("sha256", SECRET).update(signed).digest("hex")}`);
    expect(JSON.stringify(provider.requests)).not.toContain(SECRET);
  });
});

describe("a secret's scope", () => {
  const outOfScope = { kind: "not_sent", failure: { code: "secret_out_of_scope" } };

  it("keeps it from any other host", async () => {
    const { provider, store, pay } = await withIdentity({ type: "bearer", token: reference });
    await store("credential", SECRET, { hosts: ["api.example.com"] });
    expect(await pay()).toMatchObject(outOfScope);
    expect(provider.requests).toEqual([]);
  });

  it("keeps one that may only read from an action", async () => {
    const { provider, store, pay, read } = await withIdentity({ type: "bearer", token: reference });
    await store("credential", SECRET, { access: "read" });
    expect(await pay()).toMatchObject(outOfScope);
    await read("look");
    expect(provider.requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  it("hands a read the weaker secret, where there are two", async () => {
    const { provider, store, pay, read } = await withIdentity({
      type: "bearer",
      token: { ...reference, for_reads: "weak" },
    });
    await store("weak", "only-reads", { access: "read" });
    await read("look");
    await pay();
    expect(provider.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer only-reads",
      `Bearer ${SECRET}`,
    ]);
  });

  it("keeps another connector's, and Countersign's own, out of reach", async () => {
    const { app, workspaceId, provider, pay } = await withIdentity({
      type: "bearer",
      token: { secret: "theirs" },
    });
    const scope = { hosts: [new URL(provider.url).host], access: "write" };
    await app.vault.write(workspaceId, "theirs", SECRET, "test");
    await app.switchboard.keyring(workspaceId, "other").write("theirs", SECRET, scope, "test");
    expect(await pay()).toMatchObject({ kind: "not_sent", failure: { code: "secret_missing" } });
    expect(provider.requests).toEqual([]);
  });
});
