import { type BasketLine, checkOut } from "../checkout";
import { daysBefore, orderDates } from "../dates";
import { type Order, type Payment, type Refund, transactionId } from "../order";
import { type Random, seededRandom } from "../random";
import type { Customer, Store } from "../store";
import { CATALOGUE } from "./catalogue";
import { makeUpCustomers } from "./customers";
import { FEATURED_PLANS, type OrderPlan, planOrdinaryOrder, RARE_PLANS } from "./order-plans";

const FIRST_ORDER_NUMBER = 10_401;

/** The same shop on every install. Only its dates follow `now`. */
export function makeUpStore(now: number): Store {
  const random = seededRandom("fernway");
  const customers = makeUpCustomers(random);
  const orders = customers
    .flatMap((customer) => plansFor(customer, random).map((plan) => ({ customer, plan })))
    .sort((a, b) => datesOf(a.plan, now).placed_at.localeCompare(datesOf(b.plan, now).placed_at))
    .map(({ customer, plan }, index) => carryOut(plan, `#${FIRST_ORDER_NUMBER + index}`, customer, now));
  return { fileHash: null, products: CATALOGUE, customers, orders, featured: Object.keys(FEATURED_PLANS) };
}

function plansFor(customer: Customer, random: Random): OrderPlan[] {
  const featured = FEATURED_PLANS[customer.id];
  if (featured) return featured;
  const ordinary = Array.from({ length: random.integer(2, 4) }, () => planOrdinaryOrder(random));
  const rare = RARE_PLANS[customer.id];
  return rare ? [...ordinary, rare] : ordinary;
}

function datesOf({ status = "delivered", daysAgo }: OrderPlan, now: number) {
  return orderDates(status, daysAgo, now);
}

function carryOut(plan: OrderPlan, id: string, customer: Customer, now: number): Order {
  const { status = "delivered", discount, useGiftCard } = plan;
  const basket = Object.entries(plan.items).map(([itemId, quantity]) => basketLine(itemId, quantity));
  const order = checkOut({ id, status, ...datesOf(plan, now), customer, basket, discount, useGiftCard });
  return {
    ...order,
    payments: order.payments.map((payment) => ({ ...payment, disputed: plan.disputed ?? false })),
    refunds: refundsOwed(plan, order).map(({ payment, amount, items }, index) => ({
      id: transactionId("re", id, index),
      order_id: id,
      payment_id: payment.id,
      amount,
      currency: order.currency,
      status: "succeeded",
      reference: null,
      items,
      created_at: daysBefore(now, plan.daysAgo - 0.5),
    })),
  };
}

function refundsOwed(
  plan: OrderPlan,
  order: Order,
): ({ payment: Payment } & Pick<Refund, "amount" | "items">)[] {
  if (plan.status === "cancelled") {
    return order.payments.map((payment) => ({ payment, amount: payment.amount, items: [] }));
  }
  const [payment] = order.payments;
  const [line] = order.line_items;
  if (!plan.goodwillRefund || !payment || !line) return [];
  const amount = Math.round(line.unit_price / 5);
  return [{ payment, amount, items: [{ item_id: line.item_id, amount }] }];
}

function basketLine(itemId: string, quantity: number): BasketLine {
  for (const product of CATALOGUE) {
    const variant = product.variants.find(({ item_id }) => item_id === itemId);
    if (variant) return { product, variant, quantity };
  }
  throw new Error(`The catalogue has no item ${itemId}`);
}
