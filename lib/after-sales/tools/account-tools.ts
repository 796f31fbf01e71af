import { z } from "zod";
import { ok } from "@/lib/core/failure";
import { Identifier } from "@/lib/core/identifier";
import { Currency } from "@/lib/core/money";
import type { ReadTool } from "@/lib/core/tool";
import type { Providers } from "./providers";

/** It takes no arguments, so that nobody can name another customer. */
export async function getAccountTool(providers: Providers): Promise<ReadTool | null> {
  const getAccount = await providers.read("get_account");
  return (
    getAccount && {
      kind: "read",
      name: "get_account",
      description: "Reads the customer's addresses and payment methods. Use it before changing either.",
      input: z.strictObject({}),
      async read(_, caller) {
        const read = await getAccount({ customer_id: caller.customerId }, caller);
        return read.kind === "ok" ? ok({ ...read.value, owner: read.value.value.id }) : read;
      },
    }
  );
}

export async function getTrackingTool(providers: Providers): Promise<ReadTool<{ order_id: string }> | null> {
  const getOrder = await providers.read("get_order");
  const getTracking = await providers.read("get_tracking");
  if (!getOrder || !getTracking) return null;
  return {
    kind: "read",
    name: "get_tracking",
    description: "Lists an order's parcels. Use it to say where an order is.",
    input: z.strictObject({ order_id: Identifier }),
    async read(args, caller) {
      const order = await getOrder(args, caller);
      if (order.kind === "failed") return order;
      const { id, ref, customer } = order.value.value;
      const parcels = await getTracking({ order_id: id, order_ref: ref ?? id }, caller);
      return parcels.kind === "ok" ? ok({ ...parcels.value, owner: customer.id }) : parcels;
    },
  };
}

const currency = Currency.optional();

const CATALOGUE_READS = {
  get_product: {
    description:
      "Reads a product with its variants and their prices. Use it to find what an item can be swapped for.",
    input: z.strictObject({ product_id: Identifier, currency }),
  },
  search_products: {
    description: "Finds products by words of their title. Use it when no order gives the product's id.",
    input: z.strictObject({ query: z.string().max(200), currency }),
  },
};

/** The catalogue belongs to no customer. */
export function catalogueTool(name: keyof typeof CATALOGUE_READS) {
  return async (providers: Providers): Promise<ReadTool<object> | null> => {
    const read = await providers.read(name);
    return read && { kind: "read", name, ...CATALOGUE_READS[name], read };
  };
}
