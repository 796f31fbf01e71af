import { z } from "zod";
import { ok, type Result } from "@/lib/core/failure";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Reader } from "@/lib/runtime/reader";
import { CustomerAccount, Product, STORE_CREDIT } from "../account";
import { decline, declineIfMissing } from "../decline";
import { Order } from "../order";
import { readFreeBalance } from "../set-aside";
import { ActionRequest, type ChangeArguments } from "./request";
import { applyRules, type Facts, type OrderRequest } from "./rules";
import { noMoney, Terms } from "./terms";

/** A request that the rules allow, with what it comes to and what it is about. */
export const Assessment = z.object({
  request: ActionRequest,
  terms: Terms,
  customer: Order.shape.customer,
  order: Order.nullable(),
});
export type Assessment = z.infer<typeof Assessment>;

/** Reads afresh what the rules need, and applies them. `besides` names effects whose own claims do not count. */
export async function assess(
  reader: Reader,
  db: WorkspaceDatabase,
  given: ActionRequest | ChangeArguments,
  besides: string[] = [],
): Promise<Result<Assessment>> {
  const { withholding, ...request } = { withholding: undefined, ...given };
  if (request.action === "change_default_address") {
    const account = await reader.read("get_account", {}, CustomerAccount);
    if (account.kind === "failed") return account;
    const { id, name, managed_by, currency } = account.value;
    return ok({ request, terms: noMoney(currency), customer: { id, name, managed_by }, order: null });
  }

  const facts = await readFacts(reader, db, request, besides);
  return facts.kind === "ok" ? assessOn(reader, request, { ...facts.value, withholding }) : facts;
}

export async function assessOn(
  reader: Reader,
  request: OrderRequest,
  facts: Facts,
): Promise<Result<Assessment>> {
  const terms = applyRules(request, facts);
  if (terms.kind === "failed") return terms;

  const { pays_out, destination } = terms.value;
  if (pays_out > 0 && !(await reader.offers(destination ? "store_credit" : "refund")))
    return decline({ code: "not_offered" });
  const { order } = facts;
  return ok({
    request: { ...request, order_id: order.id },
    terms: terms.value,
    customer: order.customer,
    order,
  });
}

export async function readFacts(
  reader: Reader,
  db: WorkspaceDatabase,
  request: OrderRequest,
  besides: string[] = [],
): Promise<Result<Facts>> {
  const read = await reader.read("get_order", { order_id: request.order_id }, Order);
  if (read.kind === "failed") return declineIfMissing(read);
  const order = read.value;
  const facts: Facts = { order, balance: await readFreeBalance(db, order, besides), products: [] };

  const swapped =
    "new_item_ids" in request ? order.lines.filter(({ id }) => request.item_ids.includes(id)) : [];
  for (const product_id of new Set(swapped.flatMap((line) => line.product_id ?? []))) {
    const product = await reader.read("get_product", { product_id, currency: order.currency }, Product);
    if (product.kind === "ok") facts.products.push(product.value);
    else if (product.failure.code !== "not_found") return product;
  }

  const method = "payment_method_id" in request ? request.payment_method_id : undefined;
  if (swapped.length === 0 && (method === undefined || method === STORE_CREDIT)) return ok(facts);
  if (!(await reader.offers("get_account"))) return decline({ code: "not_offered" });
  const account = await reader.read("get_account", {}, CustomerAccount);
  return account.kind === "ok" ? ok({ ...facts, account: account.value }) : account;
}
