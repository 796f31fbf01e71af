import { expect } from "vitest";
import { checkShopConnector } from "@/lib/after-sales/check-operations";
import { DUTIES_NAME, dutiesWithin } from "@/lib/after-sales/duties";
import { openTestApp } from "./harness";

export const caller = (customerId = "ada") => ({
  customerId,
  signal: new AbortController().signal,
  jobs: {},
});

/** A copy of a document that points at a loopback server, as an admin would have edited it. */
export function pointedAt(document, url: string, parameters: object = {}) {
  const copy = structuredClone(document);
  copy.protocol = { ...copy.protocol, url, egress: { ...copy.protocol.egress, private: ["127.0.0.1"] } };
  copy.parameters = { ...copy.parameters, read_retries_ms: [1, 1], ...parameters };
  return copy;
}

/** Publishes a connector with its secrets, switches it on, and gives it every duty that it can take. */
export async function connect(
  { app, workspaceId },
  name: string,
  document,
  secrets: Record<string, string> = {},
) {
  const { config, problems } = checkShopConnector(document);
  expect(problems).toEqual([]);
  const { url } = document.protocol;
  const hosts = [new URL(url).host, new URL(document.identity.token_url ?? url, url).host];
  for (const [secret, value] of Object.entries(secrets))
    await app.switchboard.keyring(workspaceId, name).write(secret, value, { hosts, access: "write" }, "test");
  await app.connectors.publish(workspaceId, name, document, "test");
  await app.switchboard.setSwitch(workspaceId, name, true, "test");
  const taken = Object.fromEntries(dutiesWithin(config).map((duty) => [duty, name]));
  await app.duties.revise(workspaceId, DUTIES_NAME, "test", (assigned) => ({ ...assigned, ...taken }));
  return app.switchboard.open(workspaceId, name);
}

/** A workspace with nothing in it but one connector, called `provider`. */
export async function openConnector(document, secrets: Record<string, string> = {}, options = {}) {
  const harness = await openTestApp(options);
  const { id: workspaceId } = await harness.app.db.workspace.create({ data: { name: "Test" } });
  const t = { ...harness, workspaceId };
  const connector = await connect(t, "provider", document, secrets);
  return {
    ...t,
    connector,
    /** The mapped value, or the failure. */
    async read(operation: string, args: object = {}) {
      const result = await connector.tool(operation).read(args, caller());
      return result.kind === "ok" ? result.value.value : result.failure;
    },
  };
}
