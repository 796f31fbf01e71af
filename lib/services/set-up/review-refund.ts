import { z } from "zod";
import { readBalance } from "@/lib/after-sales/balance";
import { DUTIES_NAME } from "@/lib/after-sales/duties";
import { Order } from "@/lib/after-sales/order";
import { appraise, checkDisputes, POLICY_NAME, verdictOn } from "@/lib/after-sales/policy";
import { Identifier } from "@/lib/core/identifier";
import { formatMoney, type Money } from "@/lib/core/money";
import { authorize, PERMISSIONS, type Staff } from "../actor";
import type { App } from "../app";
import { explainFailure } from "../runs/explain-failure";
import { parseInput, ServiceError } from "../service-error";
import { parseTypedAmount } from "./typed-amount";

const READ_WITHIN_MS = 20_000;

const Typed = z.string().trim().pipe(Identifier);

/** `customer` is the shop's id for them, or their email. `amount` is in major units, or empty for all that is left. */
const RefundQuestion = z.strictObject({ customer: Typed, order: Typed, amount: z.string().trim().max(40) });
export type RefundQuestion = z.infer<typeof RefundQuestion>;

async function readOrder(
  app: App,
  workspaceId: string,
  order_id: string,
  customerId: string,
): Promise<Order> {
  const tool = (await app.engine.tools(workspaceId, "get_order", {}))?.tool;
  if (tool?.kind !== "read") throw new ServiceError("unavailable", "No connector reads orders.");
  const read = await tool.read(
    { order_id },
    { customerId, signal: AbortSignal.timeout(READ_WITHIN_MS), jobs: {} },
  );
  if (read.kind === "ok") return Order.parse(read.value.value);
  if (read.failure.code === "not_found")
    throw new ServiceError(
      "not_found",
      `The shop has no order ${order_id}. Type its number as the shop writes it.`,
    );
  throw new ServiceError("unavailable", `The order could not be read. ${explainFailure(read.failure)}`);
}

/** Naming the customer too guards against a slip in the order's number. */
async function readOwnOrder(app: App, workspaceId: string, { customer, order: orderId }: RefundQuestion) {
  const order = await readOrder(app, workspaceId, orderId, customer);
  const { id, email } = order.customer;
  if (id === customer) return order;
  // An order's payments are read only for its owner, whose id is now known.
  if (email?.toLowerCase() === customer.toLowerCase()) return readOrder(app, workspaceId, orderId, id);
  throw new ServiceError("invalid", `Order ${order.id} belongs to another customer.`);
}

/** What a refund would come to, and who would have to approve it. It starts nothing, and tells no customer. */
export async function reviewRefund(app: App, staff: Staff, input: unknown) {
  authorize(staff, "set_up.manage");
  const question = parseInput(RefundQuestion, input);
  const { workspaceId } = staff;
  const db = app.workspace(workspaceId);
  const order = await readOwnOrder(app, workspaceId, question);
  const { currency, customer } = order;
  const amount = question.amount ? parseTypedAmount(question.amount, currency) : undefined;

  const policy = await app.policies.require(workspaceId, POLICY_NAME);
  const balance = await readBalance(db, order);
  const request = {
    action: "refund",
    amount,
    reason: "other",
    clear: true,
    photo: false,
    askedAtMs: Date.now(),
  } as const;
  // Shadow mode would leave a refusal to a person, who is better told of it here.
  const appraised = checkDisputes(order) ?? appraise({ ...policy, shadow: false }, order, balance, request);
  if (appraised.kind === "failed") {
    const { code, message } = appraised.failure;
    const left = code === "exceeds_remaining" ? ` ${formatMoney(balance.remaining, currency)} is left.` : "";
    throw new ServiceError("invalid", message + left);
  }

  const { quote, facts } = appraised.value;
  const money: Money = { amountMinor: quote.amount, currency };
  const { outcome, approversNeeded } = verdictOn(policy, facts, quote.amount);
  const approvers = await db.membership.count({
    where: { role: { in: [...PERMISSIONS["approvals.decide"]] } },
  });
  const payerName = (await app.duties.latest(workspaceId, DUTIES_NAME))?.payments;
  const payer = payerName ? await app.connectors.latest(workspaceId, payerName) : null;
  if (!payer) throw new ServiceError("unavailable", "No connector pays refunds.");
  return {
    request: { customer_id: customer.id, order_id: order.id, amount },
    customerName: customer.name,
    money,
    payer: { title: payer.config.title, staging: payer.config.protocol.staging },
    approversNeeded: outcome === "automatic" && !policy.shadow ? 0 : approversNeeded,
    /** It would wait for a second person who does not exist. */
    lacksApprovers: approversNeeded > approvers,
    /** The most that one person may approve. Null where the policy does not know the currency. */
    onePersonLimitMinor: policy.limits[currency]?.two_people_above ?? null,
  };
}
export type RefundReview = Awaited<ReturnType<typeof reviewRefund>>;
