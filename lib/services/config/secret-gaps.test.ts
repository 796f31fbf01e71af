import { expect, it } from "vitest";
import { ZENDESK } from "@/lib/after-sales/templates/zendesk";
import { parseConnector } from "@/lib/connectors/document/connector-document";
import { openTestApp } from "@/test/harness";
import { storeSecret } from "../connectors/store-secret";
import { prepareWorkspace } from "../install";
import { secretGaps } from "./secret-gaps";

it.each([
  ["write", "/oauth/tokens", undefined],
  ["read", "/oauth/tokens", { reason: "may only read", stops: "actions" }],
  ["write", "https://id.example.com/token", { reason: "may not be sent to id.example.com", stops: "calls" }],
])("judges a secret that may %s, for tokens from %s", async (access, token_url, gap) => {
  const { app } = await openTestApp();
  const workspaceId = await prepareWorkspace(app);
  const { document } = ZENDESK;
  const config = parseConnector({ ...document, identity: { ...document.identity, token_url } }).data;
  const secret = { connector: "desk", name: "client_secret", value: "a-secret" };
  await storeSecret(app, workspaceId, { ...secret, hosts: ["example.zendesk.com"], access }, "test");

  expect(await secretGaps(app, workspaceId, "desk", config)).toEqual([
    { name: "webhook_secret", reason: "is missing", stops: "webhooks" },
    ...(gap ? [{ name: "client_secret", ...gap }] : []),
  ]);
});
