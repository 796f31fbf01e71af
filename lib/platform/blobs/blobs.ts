import { sha256 } from "@/lib/core/hash";

/** Where blobs are kept. Putting the same one again changes nothing. */
export type BlobStore = {
  put(workspaceId: string, hash: string, content: string): Promise<void>;
  get(workspaceId: string, hash: string): Promise<string | null>;
};

/** The store could not be reached, and may well be back shortly. */
export class BlobStoreAway extends Error {
  override name = "BlobStoreAway";
}

/** Longer text would slow every batch that it travelled in. */
const LONGEST_INLINE = 32 * 1024;

/** No JSON text starts like this, so a column can hold either. */
const REFERENCE = "blob:";

export function isLarge(text: string): boolean {
  return text.length > LONGEST_INLINE;
}

/** Keeps large JSON text out of the rows that would hold it. */
export class Blobs {
  /** The first store takes what is new. The rest are still read, so that setting a bucket loses nothing. */
  constructor(private readonly stores: [BlobStore, ...BlobStore[]]) {}

  /** What to put in the column: the text itself, or a reference to it. */
  async stow(workspaceId: string, text: string): Promise<string> {
    return isLarge(text) ? this.put(workspaceId, text) : text;
  }

  /** A reference to the text, however short it is. */
  async put(workspaceId: string, text: string): Promise<string> {
    const hash = sha256(text);
    await this.stores[0].put(workspaceId, hash, text);
    return REFERENCE + hash;
  }

  /** The text for what a column holds. Throws if a blob is missing, or is not what was put. */
  async fetch(workspaceId: string, stored: string): Promise<string> {
    if (!stored.startsWith(REFERENCE)) return stored;
    const hash = stored.slice(REFERENCE.length);
    for (const store of this.stores) {
      const content = await store.get(workspaceId, hash);
      if (content === null) continue;
      if (sha256(content) !== hash) throw new Error(`The blob ${hash} has been altered`);
      return content;
    }
    throw new Error(`The blob ${hash} is missing`);
  }
}
