import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { referencesIn } from "@/lib/connectors/document/secret-reference";
import { hostOf } from "@/lib/connectors/egress";
import { vaultName } from "@/lib/connectors/identity/keyring";
import type { App } from "../app";

/** The secrets that a document names. Calls go out without one that only verifies webhooks. */
export function secretsNamed({ protocol, identity }: ConnectorConfig) {
  const named = [...referencesIn({ protocol, identity })].flatMap(({ secret, for_reads, path }) => {
    const use = path[0] === "identity" ? "credential" : path[1] === "url" ? "url" : "webhooks";
    return [secret, for_reads ?? []].flat().map((name) => ({ name, use }) as const);
  });
  return named.filter(({ name }, index) => named.findIndex((other) => other.name === name) === index);
}

export type SecretGap = { name: string; reason: string; stopsCalls: boolean };

/** The secrets that must be entered before a document works. */
export async function secretGaps(
  app: App,
  workspaceId: string,
  connector: string,
  config: ConnectorConfig,
): Promise<SecretGap[]> {
  const host = await app.switchboard
    .keyring(workspaceId, connector)
    .url(config.protocol.url)
    .then(hostOf, () => null);
  const gaps: SecretGap[] = [];
  for (const { name, use } of secretsNamed(config)) {
    const note = (reason: string) => gaps.push({ name, reason, stopsCalls: use !== "webhooks" });
    const secret = await app.vault
      .open(workspaceId, vaultName(connector, name))
      .catch(() => "unreadable" as const);
    if (!secret) note("is missing");
    else if (secret === "unreadable") note("cannot be opened");
    else if (use === "credential" && host && !secret.scope?.hosts.includes(host))
      note(`may not be sent to ${host}`);
  }
  return gaps;
}
