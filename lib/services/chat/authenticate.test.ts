import { randomUUID } from "node:crypto";
import { SignJWT, UnsecuredJWT } from "jose";
import { describe, expect, it } from "vitest";
import { compileWidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import { signChatToken } from "@/sandbox/storefront/chat-token";
import { openDemo } from "@/test/harness";
import { allowedOrigins } from "./allowed-origins";
import { authenticateCustomer, WIDGET_SECRET } from "./authenticate";

async function openSigner() {
  const { app, workspaceId, demo } = await openDemo({ worker: false });
  const now = Math.floor(Date.now() / 1000);
  const claims = { sub: "ada", aud: workspaceId, iat: now, exp: now + 900 };
  const sign = (changes: object, secret = demo.widgetSecret) =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(secret));
  return { app, workspaceId, secret: demo.widgetSecret, now, claims, sign };
}

describe("a customer's token", () => {
  it("names whoever the shop vouches for", async () => {
    const { app, workspaceId, secret, claims, sign } = await openSigner();
    const token = await signChatToken({ id: "ada", name: "Ada" }, { workspaceId, secret });
    const { customer } = await authenticateCustomer(app, token);
    expect(customer).toEqual({ kind: "customer", workspaceId, id: "ada", name: "Ada" });

    expect(await authenticateCustomer(app, await sign({ aud: [workspaceId], name: null }))).toEqual({
      customer: { ...customer, name: null },
      expiresAtMs: claims.exp * 1000,
    });
  });

  it("is refused, always in the same words, unless it is fresh and this shop's own", async () => {
    const { app, now, claims, sign } = await openSigner();
    const other = await app.db.workspace.create({ data: { name: "Another shop" } });
    await app.vault.write(other.id, WIDGET_SECRET, "the other shop's secret", "test");
    const [header, , signature] = (await sign({})).split(".");

    const tokens = {
      missing: null,
      "an email address": "ada@example.com",
      unsigned: new UnsecuredJWT(claims).encode(),
      altered: [header, (await sign({ sub: "bob" })).split(".")[1], signature].join("."),
      "signed by another shop": await sign({}, "the other shop's secret"),
      "for another workspace": await sign({ aud: other.id }),
      "for no workspace": await sign({ aud: randomUUID() }),
      expired: await sign({ iat: now - 1000, exp: now - 100 }),
      "without an expiry": await sign({ exp: undefined }),
      "too old, whatever its expiry": await sign({ iat: now - 7200 }),
      "for nobody": await sign({ sub: "" }),
    };
    for (const [name, token] of Object.entries(tokens)) {
      await expect(authenticateCustomer(app, token), name).rejects.toMatchObject({
        code: "unauthenticated",
        message: "Please sign in at the shop.",
      });
    }
  });
});

describe("the sites that may embed the chat", () => {
  it("are the workspace's, and there are none for an unknown one", async () => {
    const { app, workspaceId, shop } = await openDemo({ worker: false });
    expect(await allowedOrigins(app, workspaceId)).toContain(shop.url);
    for (const unknown of [randomUUID(), "demo"]) {
      await expect(allowedOrigins(app, unknown)).rejects.toMatchObject({ code: "not_found" });
    }
  });

  it.each([
    "shop.example",
    "https://shop.example/",
    "https://*.example",
    'https://a"b',
    "https://a;b",
    "ftp://a",
  ])("cannot include %s", (origin) => {
    expect(() => compileWidgetSettings("default", 1, { allowed_origins: [origin] })).toThrow(
      "Must be an origin",
    );
  });
});
