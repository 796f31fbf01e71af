import { ok, type Result } from "@/lib/core/failure";
import type { Caller } from "@/lib/core/tool";
import { decline } from "../decline";
import type { OperationName } from "../operations";
import type { Providers } from "../tools/providers";
import type { RefundArguments } from "../tools/refund-tool";
import type { Assessment } from "./assess";
import type { ChangeName } from "./names";

/** The connector's operation behind each action, and the reads without which its rules cannot be applied. */
export const SHOP_OPERATIONS = {
  cancel: { operation: "cancel_order", reads: [] },
  return: { operation: "create_return", reads: [] },
  exchange: { operation: "create_exchange", reads: ["get_product", "get_account"] },
  change_items: { operation: "change_items", reads: ["get_product", "get_account"] },
  change_address: { operation: "change_address", reads: [] },
  change_payment: { operation: "change_payment", reads: ["get_account"] },
  change_default_address: { operation: "change_default_address", reads: ["get_account"] },
  note: { operation: "add_note", reads: [] },
} as const satisfies Record<ChangeName, { operation: OperationName; reads: OperationName[] }>;

/** What the connector's operation is offered. */
export async function shopArgumentsOf(
  { request, terms, customer, order }: Assessment,
  providers: Providers,
  caller: Caller,
): Promise<Result<object>> {
  const about = order
    ? { order_id: order.id, order_ref: order.ref ?? order.id }
    : { customer_id: customer.id };
  if ("address" in request) return ok({ ...about, address: { name: customer.name, ...request.address } });
  if (request.action === "note") return ok({ ...about, text: request.text });
  if (request.action === "cancel" || request.action === "refund")
    return ok({ ...about, reason: request.reason });

  const payment_method_id = request.payment_method_id ?? terms.charged_to?.id;
  if (request.action !== "return") {
    const swaps = terms.swaps?.map(({ line_id, variant_id }) => ({ line_id, variant_id }));
    return ok({ ...about, payment_method_id, swaps, charge: terms.charges });
  }
  const lines = await returnLines(request.item_ids, about, providers, caller);
  return lines.kind === "ok"
    ? ok({ ...about, payment_method_id, reason: request.reason, lines: lines.value })
    : lines;
}

/** One line of an order can have left in several parcels, and some shops want to be told which. */
async function returnLines(
  itemIds: string[],
  about: object,
  providers: Providers,
  caller: Caller,
): Promise<Result<object[]>> {
  const wanted = new Map<string, number>();
  for (const id of itemIds) wanted.set(id, (wanted.get(id) ?? 0) + 1);
  const shipped = await (await providers.read("list_returnable"))?.(about, caller);
  if (!shipped) return ok([...wanted].map(([id, quantity]) => ({ id, quantity })));
  if (shipped.kind === "failed") return shipped;

  const lines = shipped.value.value.flatMap((line) => {
    const left = wanted.get(line.id) ?? 0;
    const quantity = Math.min(left, line.quantity);
    wanted.set(line.id, left - quantity);
    return quantity > 0 ? { ...line, quantity } : [];
  });
  const isCovered = [...wanted.values()].every((left) => left === 0);
  return isCovered ? ok(lines) : decline({ code: "wrong_stage", stage: "returning" });
}

/** The refund of what an action pays back. */
export function refundArgumentsOf({ request, terms, order }: Assessment): RefundArguments {
  if (!order) throw new Error("Only an order can be refunded");
  const stated = request.action === "return" ? request.reason : "other";
  return {
    order_id: order.id,
    amount: terms.pays_out,
    currency: terms.currency,
    lines: terms.lines,
    // Without the withholding: that was judged when the return was opened, and the money has been set aside since.
    ...(terms.quote?.fees?.length ? { fees: terms.quote.fees } : {}),
    reason: request.action === "cancel" ? "no_longer_needed" : stated,
    ...(terms.destination && { destination: terms.destination.id }),
  };
}
