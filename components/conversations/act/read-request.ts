import { Address } from "@/lib/after-sales/account";
import type { ActionName } from "@/lib/after-sales/actions/names";
import type { CustomerOrder } from "@/lib/services/conversations/orders";
import { parseTypedAmount } from "@/lib/services/set-up/typed-amount";

type Field = (name: string) => string;

/** The request that a form describes. It throws what a person has left out; the server checks all the rest. */
export function readRequest(action: ActionName, order: CustomerOrder | undefined, field: Field): object {
  const address = Object.fromEntries(Object.keys(Address.shape).map((part) => [part, field(part)]));
  if (!order) return { action, address };

  const about = { action, order_id: order.id };
  const reason = field("reason");
  const payment_method_id = field("method") || undefined;
  switch (action) {
    case "refund":
      return {
        ...about,
        ...refundOf(order, field),
        reason,
        store_credit: field("credit") ? true : undefined,
      };
    case "cancel":
      return { ...about, reason };
    case "return":
      return { ...about, item_ids: unitsOf(order, field), reason, payment_method_id };
    case "exchange":
    case "change_items": {
      const item_ids = unitsOf(order, field);
      const new_item_ids = item_ids.map((id) => field(`swap:${id}`));
      if (new_item_ids.includes("")) throw new Error("Choose what each item is swapped for.");
      return { ...about, item_ids, new_item_ids, payment_method_id };
    }
    case "change_address":
    case "change_default_address":
      return { ...about, address };
    case "change_payment":
      if (!payment_method_id) throw new Error("Choose a payment method.");
      return { ...about, payment_method_id };
    case "note":
      return { ...about, text: field("text") };
  }
}

function refundOf(order: CustomerOrder, field: Field) {
  switch (field("scope")) {
    case "items":
      return { item_ids: unitsOf(order, field) };
    case "shipping":
      return { shipping_only: true };
    case "goodwill":
      return { amount: parseTypedAmount(field("amount").trim(), order.currency) };
    default:
      return {};
  }
}

function unitsOf({ lines }: CustomerOrder, field: Field): string[] {
  const units = lines.flatMap(({ id }) => Array<string>(Number(field(`units:${id}`))).fill(id));
  if (units.length === 0) throw new Error("Choose at least one item.");
  return units;
}
