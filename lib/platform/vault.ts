import { CompactEncrypt, compactDecrypt } from "jose";
import { z } from "zod";
import { audit } from "./audit";
import { cached, FRESH_MS } from "./cache";
import type { WorkspaceScope } from "./db/scope";
import { type Keys, keysInUse, keysNamed } from "./keys";

/** What a connector's credential may be used for. To widen it, the secret must be entered again. */
export const Scope = z.object({
  connector: z.string(),
  hosts: z.array(z.string()),
  access: z.enum(["read", "write"]),
});
export type Scope = z.infer<typeof Scope>;

/** A secret with no scope is Countersign's own, and no connector gets it. */
export type Secret = { value: string; scope: Scope | null };

const Header = z.object({ sub: z.string(), scope: Scope.nullable() });

/** Credentials, encrypted with a key that the database never sees. */
export class Vault {
  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly keys: Keys,
  ) {}

  readonly open = cached(async (workspaceId: string, name: string): Promise<Secret | null> => {
    const row = await this.workspace(workspaceId).secret.findFirst({ where: { name } });
    return row && this.unseal(workspaceId, name, row.ciphertext);
  }, FRESH_MS);

  async read(workspaceId: string, name: string): Promise<string | null> {
    return (await this.open(workspaceId, name))?.value ?? null;
  }

  async write(workspaceId: string, name: string, value: string, by: string, scope: Scope | null = null) {
    await this.workspace(workspaceId).$transaction(async (tx) => {
      const ciphertext = await seal(await keysInUse(tx, this.keys), { workspaceId, name }, { value, scope });
      await tx.secret.upsert({
        where: { workspaceId_name: { workspaceId, name } },
        create: { workspaceId, name, ciphertext },
        update: { ciphertext },
      });
      await audit(tx, workspaceId, { type: "secret.written", data: { name, scope, by } });
    });
    this.open.forget(workspaceId, name);
  }

  async seal(workspaceId: string, name: string, secret: Secret): Promise<string> {
    return seal(await keysInUse(this.workspace(workspaceId), this.keys), { workspaceId, name }, secret);
  }

  unseal(workspaceId: string, name: string, ciphertext: string): Promise<Secret> {
    return unseal(this.keys, { workspaceId, name }, ciphertext);
  }
}

type Place = { workspaceId: string; name: string };

/** The header is authenticated, so a changed scope, or a ciphertext copied to another row, is noticed. */
export function seal(keys: Keys, { workspaceId, name }: Place, { value, scope }: Secret): Promise<string> {
  return new CompactEncrypt(new TextEncoder().encode(value))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM", kid: keys.id, sub: `${workspaceId}/${name}`, scope })
    .encrypt(keys.vault);
}

export async function unseal(keys: Keys, { workspaceId, name }: Place, ciphertext: string): Promise<Secret> {
  const { plaintext, protectedHeader } = await compactDecrypt(
    ciphertext,
    ({ kid }) => keysNamed(keys, kid).vault,
    {
      keyManagementAlgorithms: ["dir"],
      contentEncryptionAlgorithms: ["A256GCM"],
    },
  );
  const { sub, scope } = Header.parse(protectedHeader);
  if (sub !== `${workspaceId}/${name}`) throw new Error(`The secret ${name} is another's copy`);
  return { value: new TextDecoder().decode(plaintext), scope };
}
