import { z } from "zod";
import { DUTIES_NAME } from "@/lib/after-sales/duties";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { vaultName } from "@/lib/connectors/identity/keyring";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import type { Origin } from "../webhooks/receive";

/** The connector that carries a workspace's alerts. */
export type Channel = { workspaceId: string; name: string; config: ConnectorConfig };

/** Null where no connector has the duty, or it is switched off. */
export async function channelOf(app: App, workspaceId: string): Promise<Channel | null> {
  const name = (await app.duties.latest(workspaceId, DUTIES_NAME))?.alerts;
  if (!name || !(await app.switchboard.switchedOn(workspaceId)).includes(name)) return null;
  const { config } = await app.connectors.require(workspaceId, name);
  return { workspaceId, name, config };
}

/** A click or a command counts only from the connector that can answer it. */
export async function requireChannel(app: App, { workspaceId, connector }: Origin): Promise<Channel> {
  const channel = await channelOf(app, workspaceId);
  if (channel?.name === connector) return channel;
  throw new ServiceError("conflict", "This connector is not the one that alerts staff.");
}

/** Whether a click would reach us, and could be verified. */
export async function takesClicks(app: App, { workspaceId, name, config }: Channel): Promise<boolean> {
  const secret = config.protocol.webhooks?.secret.secret;
  if (!secret || !config.mapping.events.some(({ means }) => means === "button")) return false;
  return (await app.vault.read(workspaceId, vaultName(name, secret))) !== null;
}

/** What people type at the provider to speak to us, such as `/countersign`. */
export function commandOf({ config }: Channel): string | null {
  return z.string().safeParse(config.parameters.values.command).data ?? null;
}

/** Undefined where the install has not been told its public address. */
export function consoleLink({ settings: { publicUrl } }: App, path: string): string | undefined {
  return publicUrl && new URL(path, publicUrl).href;
}
