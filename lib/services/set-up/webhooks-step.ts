import ipaddr from "ipaddr.js";
import { hostnameOf } from "@/lib/connectors/egress";
import { webhookPath } from "@/lib/connectors/switchboard";
import type { App } from "../app";
import type { Connection } from "./connections";
import { type Finding, stepOf } from "./finding";

/** `path` is where the provider is to post. */
type WebhookFinding = Finding & { path?: string; lastAt?: string };

/** Why no provider could reach the address that is shown, or null. */
export function addressWarning(publicUrl: string | undefined): string | null {
  const remedy = "Set it to the address at which providers reach this console, and restart.";
  if (!publicUrl) return `COUNTERSIGN_URL is not set, so this is only the address in your browser. ${remedy}`;
  const host = hostnameOf(new URL(publicUrl));
  const isLoopback = ipaddr.isValid(host)
    ? ["loopback", "unspecified"].includes(ipaddr.process(host).range())
    : /(^|\.)localhost\.?$/.test(host);
  return isLoopback
    ? `COUNTERSIGN_URL is a loopback address, which only this machine can reach. ${remedy}`
    : null;
}

async function examineWebhooks(
  app: App,
  workspaceId: string,
  connection: Connection,
): Promise<WebhookFinding> {
  const { name, title } = connection;
  const path = webhookPath(workspaceId, name);
  if (connection.lacksWebhookSecret) {
    const text = `Give the provider of ${title} this address, and store the signing secret that it gives you.`;
    const next = [{ label: "Enter the secret", href: `/connectors/${name}?tab=secrets` }];
    return { state: "todo", text, path, next };
  }
  const last = await app
    .workspace(workspaceId)
    .webhookDelivery.findFirst({ where: { connector: name }, orderBy: { at: "desc" } });
  if (last)
    return {
      state: "done",
      text: `A signed event has come from ${title}.`,
      path,
      lastAt: last.at.toISOString(),
    };
  const text = `No signed event has come from ${title} yet. Give its provider this address, and have it send one.`;
  return { state: "todo", text, path };
}

/** Only a delivery whose signature was verified counts. */
export async function webhooksStep(app: App, workspaceId: string, connections: Connection[]) {
  const switchedOn = connections.filter(({ on }) => on);
  const listening = switchedOn.filter(({ config }) => config.protocol.webhooks);
  const findings = await Promise.all(listening.map((one) => examineWebhooks(app, workspaceId, one)));
  if (switchedOn.length === 0)
    findings.push({ state: "later", text: "Each connector gets an address once it is on." });
  if (findings.length === 0) findings.push({ state: "unneeded", text: "No connector takes webhooks." });

  const { publicUrl } = app.settings;
  return {
    ...stepOf(findings),
    origin: publicUrl ? new URL(publicUrl).origin : null,
    warning: listening.length > 0 ? addressWarning(publicUrl) : null,
  };
}
