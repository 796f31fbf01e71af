import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { hostOf } from "@/lib/connectors/egress";
import type { Scope } from "@/lib/platform/vault";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";

/** The hosts to which a connector's document sends its credential. */
export async function credentialHosts(
  app: App,
  workspaceId: string,
  name: string,
  { protocol, identity }: ConnectorConfig,
) {
  const url = await app.switchboard
    .keyring(workspaceId, name)
    .url(protocol.url)
    .catch(() => null);
  if (!url) return [];
  return [...new Set([url, "token_url" in identity ? new URL(identity.token_url, url) : url].map(hostOf))];
}

export type NewSecret = Scope & { name: string; value: string };

/** Tokens that were fetched with the secret before it are dropped, since they may be another account's. */
export async function storeSecret(
  app: App,
  workspaceId: string,
  { connector, name, value, ...scope }: NewSecret,
  by: string,
) {
  await app.switchboard.keyring(workspaceId, connector).write(name, value, scope, by);
  await app.accessTokens.drop(workspaceId, connector);
  app.notifier.soon([topics.connectors(workspaceId)]);
}
