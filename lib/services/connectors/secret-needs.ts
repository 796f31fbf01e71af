import { templateCalled } from "@/lib/after-sales/templates";
import type { ConnectorConfig } from "@/lib/connectors/document/connector-document";
import { referencesIn } from "@/lib/connectors/document/secret-reference";
import { scopeRefusal, vaultName } from "@/lib/connectors/identity/keyring";
import type { App } from "../app";
import { credentialHosts } from "./store-secret";

/** The narrowest scope in which a secret does all that a document wants of it. */
export type Need = { name: string; hosts: string[]; access: "read" | "write"; isAddress: boolean };

export async function secretNeeds(app: App, workspaceId: string, connector: string, config: ConnectorConfig) {
  const hosts = await credentialHosts(app, workspaceId, connector, config);
  const { protocol, identity, mapping } = config;
  const writes = Object.values(mapping.operations).some(({ kind }) => kind === "action");

  const needs = new Map<string, Need>();
  function want(name: string, more: Partial<Need>) {
    needs.set(name, { name, hosts: [], access: "read", isAddress: false, ...needs.get(name), ...more });
  }
  for (const { secret, for_reads } of referencesIn(identity)) {
    want(secret, writes ? { hosts, access: "write" } : { hosts });
    if (for_reads) want(for_reads, { hosts });
  }
  // An address, or what verifies a webhook, is sent to nobody.
  for (const { secret, for_reads, path } of referencesIn(protocol))
    want(for_reads ?? secret, path[0] === "url" ? { isAddress: true } : {});
  return [...needs.values()];
}

/** Each secret that a document names, and what keeps the vault's from serving. It holds no value. */
export async function secretStandings(
  app: App,
  workspaceId: string,
  connector: string,
  config: ConnectorConfig,
) {
  const described = new Map(Object.entries(templateCalled(config.template)?.secrets ?? {}));
  const standingOf = async (need: Need) => {
    const stored = await app.vault.open(workspaceId, vaultName(connector, need.name));
    const uses = [undefined, ...need.hosts].map((host) => ({ host, writes: need.access === "write" }));
    const refusals = stored ? uses.flatMap((use) => scopeRefusal(stored.scope, connector, use) ?? []) : [];
    const { label = need.name, help, optional = false } = described.get(need.name) ?? {};
    return {
      name: need.name,
      label,
      help,
      optional,
      need,
      isSet: stored !== null,
      refusal: refusals[0] ?? null,
    };
  };
  return Promise.all((await secretNeeds(app, workspaceId, connector, config)).map(standingOf));
}
export type SecretStanding = Awaited<ReturnType<typeof secretStandings>>[number];

/** In words, those that would stop the connector's calls. */
export function secretFaults(standings: SecretStanding[]): string[] {
  return standings.flatMap(({ name, isSet, optional, refusal }) => {
    if (refusal) return `The secret ${name} ${refusal}.`;
    return isSet || optional ? [] : `The secret ${name} is missing.`;
  });
}
