import type { Caller, ReadTool } from "@/lib/core/tool";
import { type Reader, readFor } from "@/lib/runtime/reader";
import { catalogueTool, getAccountTool } from "../tools/account-tools";
import { getOrderTool, type Purpose } from "../tools/order-tools";
import type { Providers } from "../tools/providers";

/** The reads that `assess` makes, for a tool: through the connectors that its run has pinned. */
export async function toolReader(
  providers: Providers,
  purpose: Purpose,
  pays: boolean,
): Promise<(caller: Caller) => Reader> {
  const tools: Record<string, ReadTool | null> = {
    get_order: await getOrderTool(providers, purpose),
    get_account: await getAccountTool(providers),
    get_product: await catalogueTool("get_product")(providers),
  };
  const payouts: Record<string, boolean> = {
    refund: pays,
    store_credit: pays && (await providers.takes("create_refund", "destination")),
  };
  return (caller) => ({
    offers: async (name) => payouts[name] ?? Boolean(tools[name]),
    read: (name, args, shape) => readFor(caller, name, tools[name], args, shape),
  });
}
