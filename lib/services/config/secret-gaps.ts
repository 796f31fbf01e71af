import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { referencesIn } from "@/lib/connectors/document/secret-reference";
import { scopeRefusal, vaultName } from "@/lib/connectors/identity/keyring";
import type { App } from "../app";
import { secretNeeds } from "../connectors/secret-needs";

/** The secrets that a document names. Calls go out without one that only verifies webhooks. */
export function secretsNamed({ protocol, identity }: ConnectorConfig) {
  const named = [...referencesIn({ protocol, identity })].flatMap(({ secret, for_reads, path }) => {
    const use = path[0] === "identity" ? "credential" : path[1] === "url" ? "url" : "webhooks";
    return [secret, for_reads ?? []].flat().map((name) => ({ name, use }) as const);
  });
  return named.filter(({ name }, index) => named.findIndex((other) => other.name === name) === index);
}

export type SecretGap = { name: string; reason: string; stops: "calls" | "actions" | "webhooks" };

/** The secrets that must be entered before a document works. */
export async function secretGaps(
  app: App,
  workspaceId: string,
  connector: string,
  config: ConnectorConfig,
): Promise<SecretGap[]> {
  const needs = await secretNeeds(app, workspaceId, connector, config);
  const gaps: SecretGap[] = [];
  for (const { name, use } of secretsNamed(config)) {
    const note = (reason: string, stops: SecretGap["stops"]) => gaps.push({ name, reason, stops });
    const secret = await app.vault
      .open(workspaceId, vaultName(connector, name))
      .catch(() => "unreadable" as const);
    if (!secret || secret === "unreadable") {
      note(secret ? "cannot be opened" : "is missing", use === "webhooks" ? "webhooks" : "calls");
      continue;
    }
    const { hosts = [], access } = needs.find((need) => need.name === name) ?? {};
    const [ofReads] = hosts.flatMap(
      (host) => scopeRefusal(secret.scope, connector, { host, writes: false }) ?? [],
    );
    const ofWrites = access === "write" && scopeRefusal(secret.scope, connector, { writes: true });
    if (ofReads) note(ofReads, "calls");
    else if (ofWrites) note(ofWrites, "actions");
  }
  return gaps;
}
