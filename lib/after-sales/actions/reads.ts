import { ok, type Result } from "@/lib/core/failure";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Reader } from "@/lib/runtime/reader";
import { CustomerAccount, Product, Products, Tracking } from "../account";
import { declineIfMissing } from "../decline";
import { Order } from "../order";
import type { Locale } from "../wording";
import { ACTION_NAMES } from "./names";
import { readTrackers } from "./tracker";

const MOST_REQUESTS = 20;

/** An order with its parcels. `tracking` is null where the shop has none to give. */
export async function readOrderStatus(
  reader: Reader,
  order_id: string,
): Promise<Result<{ order: Order; tracking: Tracking | null }>> {
  const order = await reader.read("get_order", { order_id }, Order);
  if (order.kind === "failed") return declineIfMissing(order);
  if (!(await reader.offers("get_tracking"))) return ok({ order: order.value, tracking: null });
  const tracking = await reader.read("get_tracking", { order_id }, Tracking);
  return tracking.kind === "ok" ? ok({ order: order.value, tracking: tracking.value }) : tracking;
}

/** The refunds that the shop has recorded on an order, and our own requests about it, newest first. */
export async function readRefundStatus(
  reader: Reader,
  db: WorkspaceDatabase,
  order_id: string,
  locale: Locale,
) {
  const order = await reader.read("get_order", { order_id }, Order);
  if (order.kind === "failed") return declineIfMissing(order);
  const { id, customer, refunds } = order.value;
  const runs = await db.run.findMany({
    where: {
      customerId: customer.id,
      reference: id,
      workflow: { in: ACTION_NAMES.filter((name) => name !== "note") },
    },
    select: { id: true },
    orderBy: { id: "desc" },
    take: MOST_REQUESTS,
  });
  const trackers = await readTrackers(
    db,
    customer.id,
    runs.map((run) => run.id),
    locale,
  );
  return ok({ refunds, requests: Object.entries(trackers).map(([runId, tracker]) => ({ runId, tracker })) });
}

export function readAccount(reader: Reader) {
  return reader.read("get_account", {}, CustomerAccount);
}

export function readProduct(reader: Reader, product_id: string, currency?: string) {
  return reader.read("get_product", { product_id, currency }, Product);
}

export function searchProducts(reader: Reader, query: string, currency?: string) {
  return reader.read("search_products", { query, currency }, Products);
}
