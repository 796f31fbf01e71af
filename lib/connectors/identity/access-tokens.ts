import { setTimeout as sleep } from "node:timers/promises";
import { cached, FRESH_MS } from "@/lib/platform/cache";
import type { DatabaseClock } from "@/lib/platform/db/clock";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Vault } from "@/lib/platform/vault";

/** Names one token: a connector has one for each client and scope. */
export type Slot = { workspaceId: string; connector: string; name: string };

export type Grant = { token: string; lastsMs: number };

const LOOK_AGAIN_MS = 50;

/** Short-lived tokens, shared by all workers. One fetches at a time, because a fetch may void the token before it. */
export class AccessTokens {
  private readonly fetching = new Map<string, Promise<string>>();

  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly vault: Vault,
    private readonly clock: DatabaseClock,
  ) {}

  private readonly stored = cached(async (workspaceId: string, connector: string, name: string) => {
    const row = await this.workspace(workspaceId).accessToken.findFirst({ where: { connector, name } });
    // One that cannot be opened, as after a change of key, is simply fetched anew.
    const secret = row?.ciphertext
      ? await this.vault.unseal(workspaceId, name, row.ciphertext).catch(() => null)
      : null;
    return { token: secret?.value, renewAtMs: row?.renewAt.getTime() ?? 0, fetches: row?.fetches ?? 0 };
  }, FRESH_MS);

  /** A token that is good and is not the refused one. `fetch` must have ended within `holdMs`. */
  async get(
    slot: Slot,
    refused: string | undefined,
    holdMs: number,
    fetch: () => Promise<Grant>,
  ): Promise<string> {
    const { token } = await this.usable(slot, refused);
    if (token) return token;
    const id = JSON.stringify([slot, refused]);
    const shared =
      this.fetching.get(id) ??
      this.takeTurn(slot, refused, holdMs, fetch).finally(() => this.fetching.delete(id));
    this.fetching.set(id, shared);
    return shared;
  }

  /** For when a connector's secrets change, or the key that the tokens are sealed with. */
  async drop(workspaceId: string, connector?: string): Promise<void> {
    await this.workspace(workspaceId).accessToken.updateMany({
      where: { connector },
      data: { ciphertext: null },
    });
  }

  private async usable({ workspaceId, connector, name }: Slot, refused: string | undefined) {
    const { token, renewAtMs, fetches } = await this.stored(workspaceId, connector, name);
    return { token: token !== refused && this.clock.nowMs() < renewAtMs ? token : undefined, fetches };
  }

  private async takeTurn(
    slot: Slot,
    refused: string | undefined,
    holdMs: number,
    fetch: () => Promise<Grant>,
  ) {
    const { workspaceId, connector, name } = slot;
    const tokens = this.workspace(workspaceId).accessToken;
    const never = new Date(0);
    await tokens.createMany({ data: [{ ...slot, renewAt: never, heldUntil: never }], skipDuplicates: true });

    for (;;) {
      this.stored.forget(workspaceId, connector, name);
      const { token, fetches } = await this.usable(slot, refused);
      if (token) return token;
      const nowMs = this.clock.nowMs();
      // By the count, so that nobody fetches on top of a token that came after they looked.
      const claimed = await tokens.updateMany({
        where: { connector, name, fetches, heldUntil: { lt: new Date(nowMs) } },
        data: { heldUntil: new Date(nowMs + holdMs) },
      });
      if (claimed.count === 1) break;
      await sleep(LOOK_AGAIN_MS);
    }

    let fetched = {};
    try {
      const { token, lastsMs } = await fetch();
      const ciphertext = await this.vault.seal(workspaceId, name, { value: token, scope: null });
      fetched = { ciphertext, renewAt: new Date(this.clock.nowMs() + lastsMs), fetches: { increment: 1 } };
      return token;
    } finally {
      await tokens.updateMany({ where: { connector, name }, data: { ...fetched, heldUntil: never } });
      this.stored.forget(workspaceId, connector, name);
    }
  }
}
