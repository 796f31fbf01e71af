import { failureFromError } from "@/lib/core/failure";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";
import type { Scope, Vault } from "@/lib/platform/vault";
import { referencesIn, type SecretReference } from "../document/secret-reference";
import { isNotSent, NotSent } from "../not-sent";

/** What a secret is wanted for. One that is sent nowhere, as a webhook's is, names no host. */
export type Use = { host?: string; writes: boolean };

export function vaultName(connector: string, secret: string): string {
  return `${connector}/${secret}`;
}

/** Why a scope does not cover a use, or null. */
export function scopeRefusal(scope: Scope | null, connector: string, { host, writes }: Use): string | null {
  if (scope?.connector !== connector) return "belongs to something else";
  if (host !== undefined && !scope.hosts.includes(host)) return `may not be sent to ${host}`;
  return writes && scope.access !== "write" ? "may only read" : null;
}

export function vaultAway(error: unknown): never {
  if (isNotSent(error)) throw error;
  const kind = isPassingDatabaseError(error) ? "TRANSIENT" : "UNKNOWN";
  const details = { cause: failureFromError(error) };
  throw new NotSent(kind, "vault_unavailable", "The connector's credential could not be read.", details);
}

/** One connector's part of the vault. */
export class Keyring {
  constructor(
    readonly vault: Vault,
    readonly workspaceId: string,
    readonly connector: string,
  ) {}

  async take(reference: SecretReference, use: Use): Promise<string> {
    const name = (!use.writes && reference.for_reads) || reference.secret;
    const secret = await this.vault.open(this.workspaceId, vaultName(this.connector, name)).catch(vaultAway);
    if (!secret)
      throw new NotSent("UNKNOWN", "secret_missing", `The vault has no ${name} for ${this.connector}.`);
    const refusal = scopeRefusal(secret.scope, this.connector, use);
    if (refusal) throw new NotSent("UNKNOWN", "secret_out_of_scope", `The secret ${name} ${refusal}.`);
    return secret.value;
  }

  /** The values of the secrets that a part of a document names. They are for masking, and never for sending. */
  async valuesIn(part: unknown): Promise<string[]> {
    const names = [...referencesIn(part)].flatMap(({ secret, for_reads }) =>
      [secret, for_reads ?? []].flat(),
    );
    const read = (name: string) => this.vault.read(this.workspaceId, vaultName(this.connector, name));
    return (await Promise.all(names.map(read))).filter((value) => value !== null);
  }

  write(name: string, value: string, scope: Omit<Scope, "connector">, by: string): Promise<void> {
    const { workspaceId, connector } = this;
    return this.vault.write(workspaceId, vaultName(connector, name), value, by, { ...scope, connector });
  }

  /** Keeps a secret that the provider has rotated, in the scope of the one before. */
  async replace(name: string, value: string): Promise<void> {
    const earlier = await this.vault.open(this.workspaceId, vaultName(this.connector, name));
    if (earlier?.scope) await this.write(name, value, earlier.scope, `connector:${this.connector}`);
  }

  /** The connector's URL, which may itself be kept in the vault. */
  async url(url: string | SecretReference): Promise<URL> {
    const text = typeof url === "string" ? url : await this.take(url, { writes: false });
    if (URL.canParse(text)) return new URL(text);
    throw new NotSent("UNKNOWN", "request_invalid", "The connector's URL is not a URL.");
  }
}
