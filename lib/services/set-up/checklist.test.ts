import { Webhook } from "standardwebhooks";
import { expect, it } from "vitest";
import { REST_DOCUMENT } from "@/lib/after-sales/templates/rest-shop";
import { API_KEY, openShop } from "@/sandbox/shop-fixture";
import { connect, pointedAt } from "@/test/connect";
import { mockServer } from "@/test/mock-server";
import { openNewInstall } from "@/test/new-install";
import { switchOn } from "../connectors/switch-on";
import { receiveEvent } from "../webhooks/receive";
import { readChecklist } from "./checklist";
import { addressWarning } from "./webhooks-step";

it("follows a shop from nothing to healthy, and back", async () => {
  const t = await openNewInstall();
  const { app, workspaceId } = t;
  await expect(readChecklist(app, { ...t.admin, role: "lead" })).rejects.toMatchObject({ code: "forbidden" });
  const empty = await t.checklist();
  expect(empty).toMatchObject({ progress: { done: 0, of: 6 }, finished: false });
  const offered = empty.steps.shop.findings[0].next.map(({ href }) => href);
  expect(offered).toContain("/connectors/new?template=rest-shop");
  expect(offered).not.toContain("/connectors/new?template=stripe");
  expect(empty.helpdesk.next).toMatchObject([{ href: "/connectors/new?template=zendesk" }]);

  const shop = await openShop();
  const storeKey = (key: string) =>
    app.switchboard
      .keyring(workspaceId, "shop")
      .write("api_key", key, { hosts: [new URL(shop.url).host], access: "write" }, "test");
  await app.connectors.publish(workspaceId, "shop", pointedAt(REST_DOCUMENT, `${shop.url}/api`), "test");
  await t.untilStep("shop", "todo", "lacks a secret: API key.");
  await storeKey("a-wrong-key");
  await t.untilStep("shop", "todo", "switched off");
  await switchOn(app, workspaceId, "shop", "test");
  await t.untilStep("shop", "problem", "fails its health check");
  expect((await t.checklist()).steps.refund).toMatchObject({ state: "later", mayStart: false });

  await storeKey(API_KEY);
  const payer = await t.untilStep("payer", "done", "pays its own refunds");
  expect(payer.findings[0].next).toMatchObject([{ href: "/connectors/new?template=stripe" }]);
  expect(await t.checklist()).toMatchObject({
    progress: { done: 3 },
    steps: { shop: { state: "done" }, scopes: { state: "unneeded" }, refund: { mayStart: true } },
  });

  await t.stopWorkers();
  await app.db.connectorReport.updateMany({ data: { at: new Date(0) } });
  await t.untilStep("shop", "underway", "Waiting for a worker");
});

it("names the scopes that are missing, and says so where the provider does not tell", async () => {
  const t = await openNewInstall();
  const granted = ["ReadOrder"];
  const provider = await mockServer(() => ({ body: { granted } }));
  const document = pointedAt({ ...REST_DOCUMENT, template: "vendure" }, provider.url, {
    health_every_ms: 100,
  });
  await connect(t, "shop", document, { api_key: "the-key" });
  await t.untilStep("scopes", "untold", "does not tell");

  document.mapping.health.scopes = "[body.granted]";
  await connect(t, "shop", document);
  await t.untilStep("scopes", "problem", "lacks UpdateOrder, ReadCustomer.");
  granted.push("UpdateOrder", "ReadCustomer");
  await t.untilStep("scopes", "done");
});

it("counts a webhook only once its signature is verified", async () => {
  const t = await openNewInstall();
  const { app, workspaceId } = t;
  await t.connectShop();
  const step = await t.untilStep("webhooks", "todo", "store the signing secret");
  expect(step.findings[0].path).toBe(`/api/hooks/${workspaceId}/shop`);
  expect(step.warning).toContain("COUNTERSIGN_URL is not set");

  const secret = `whsec_${btoa("the secret that signs events")}`;
  await app.switchboard
    .keyring(workspaceId, "shop")
    .write("webhook_secret", secret, { hosts: [], access: "read" }, "test");
  const deliver = (key: string, at = new Date()) =>
    receiveEvent(app, { workspace: workspaceId, connector: "shop" }, "{}", {
      "webhook-id": "evt_1",
      "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
      "webhook-signature": new Webhook(key).sign("evt_1", at, "{}"),
    });
  await expect(deliver(`whsec_${btoa("another secret")}`)).rejects.toMatchObject({ code: "unauthenticated" });
  await t.untilStep("webhooks", "todo", "No signed event");
  await deliver(secret);
  await t.untilStep("webhooks", "done");
});

it.each([
  ["http://localhost:3000", true],
  ["http://console.localhost", true],
  ["http://127.0.0.2:3000", true],
  ["http://[::1]:3000", true],
  ["https://localhost.shop.example", false],
  ["https://refunds.shop.example", false],
])("judges whether %s is loopback", (url, warns) => {
  expect(addressWarning(url)).toEqual(warns ? expect.stringContaining("loopback") : null);
});
