import { randomUUID } from "node:crypto";
import { z } from "zod";
import { SetupError } from "@/lib/platform/setup-error";
import { ChangeRequest } from "@/sandbox/changes/change";
import { startSandbox } from "@/sandbox/server";
import { StoreFileError } from "@/sandbox/store-file";
import type { Defer } from "../../lifetime";

const ById = z.record(z.string(), z.unknown());
const Records = z.object({ orders: ById, users: ById, products: ById });
export type Records = z.infer<typeof Records>;

const Log = z.object({
  writes: z.array(
    z.object({ change: z.looseObject({}).optional(), refund: z.object({ order_id: z.string() }).optional() }),
  ),
});

export type ShopWrite = ChangeRequest | { type: "refund"; order_id: string };

/** A sandbox shop loaded from a store file, and the books that it lays open. */
export async function openShop(dataDir: string, storeFile: string, defer: Defer) {
  const apiKey = randomUUID();
  const { url, close } = await startSandbox({ port: 0, dataDir, apiKey, storeFile }).catch((cause) => {
    throw cause instanceof StoreFileError ? new SetupError(cause.message, { cause }) : cause;
  });
  defer(close);

  async function control(method: string, path: string): Promise<unknown> {
    const response = await fetch(url + path, { method });
    if (!response.ok) throw new Error(`The sandbox answered ${path} with ${response.status}`);
    return response.json();
  }

  return {
    url,
    apiKey,
    reset: () => control("POST", "/_reset"),
    records: async () => Records.parse(await control("GET", "/_store")),
    /** Oldest first, without the notices to customers. */
    async writes(): Promise<ShopWrite[]> {
      return Log.parse(await control("GET", "/_writes")).writes.flatMap(({ change, refund }): ShopWrite[] => {
        if (!change) return refund ? [{ type: "refund", ...refund }] : [];
        const { id: _, created_at: __, ...request } = change;
        return [ChangeRequest.parse(request)];
      });
    },
  };
}

export type Shop = Awaited<ReturnType<typeof openShop>>;
