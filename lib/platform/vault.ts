import { CompactEncrypt, compactDecrypt } from "jose";
import { audit } from "./audit";
import { cached, FRESH_MS } from "./cache";
import type { WorkspaceScope } from "./db/scope";
import type { Keys } from "./keys";

/** Credentials, encrypted with a key that the database never sees. */
export class Vault {
  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly keys: Keys,
  ) {}

  readonly read = cached(async (workspaceId: string, name: string): Promise<string | null> => {
    const secret = await this.workspace(workspaceId).secret.findFirst({ where: { name } });
    if (!secret) return null;
    const { plaintext, protectedHeader } = await compactDecrypt(secret.ciphertext, this.keys.vault);
    if (protectedHeader.sub !== `${workspaceId}/${name}`)
      throw new Error(`The secret ${name} is another's copy`);
    return new TextDecoder().decode(plaintext);
  }, FRESH_MS);

  async write(workspaceId: string, name: string, value: string, by: string): Promise<void> {
    if ((await this.read(workspaceId, name)) === value) return;
    // The header is authenticated, so a ciphertext copied to another row is noticed.
    const ciphertext = await new CompactEncrypt(new TextEncoder().encode(value))
      .setProtectedHeader({ alg: "dir", enc: "A256GCM", kid: this.keys.id, sub: `${workspaceId}/${name}` })
      .encrypt(this.keys.vault);

    await this.workspace(workspaceId).$transaction(async (tx) => {
      await tx.secret.upsert({
        where: { workspaceId_name: { workspaceId, name } },
        create: { workspaceId, name, ciphertext },
        update: { ciphertext },
      });
      await audit(tx, workspaceId, { type: "secret.written", data: { name, by } });
    });
    this.read.forget(workspaceId, name);
  }
}
