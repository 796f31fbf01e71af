import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Currency, MinorUnits } from "@/lib/core/money";
import { CustomerAccount, Product, Products, Tracking } from "./account";
import { Comments, Ticket } from "./helpdesk/ticket";
import { Customer, Order, Orders, ProviderPayment, ProviderRefund } from "./order";

/** The parts that connectors play. One connector has each, and may have several. */
export const Duty = z.enum(["orders", "payments", "messages", "helpdesk", "alerts"]);
export type Duty = z.infer<typeof Duty>;

/** What a connector must offer to take a duty on. */
export const DUTIES: Record<Duty, { title: string; needs: OperationName[] }> = {
  orders: { title: "Reads orders", needs: ["get_order", "list_orders"] },
  payments: { title: "Pays refunds", needs: ["create_refund"] },
  messages: { title: "Writes to customers", needs: ["send_message"] },
  helpdesk: { title: "Answers tickets", needs: ["get_ticket", "list_comments", "add_comment"] },
  alerts: { title: "Alerts staff", needs: ["notify_staff"] },
};

/** What the shop itself would refund for the same lines. `details` comes back to it with the refund. */
export const ShopQuote = z.object({
  amount: MinorUnits,
  currency: Currency,
  details: z.unknown().optional(),
});
export type ShopQuote = z.infer<typeof ShopQuote>;

/** Shipped units that can come back, for a shop that wants a return to name the shipment's own lines. */
const Returnable = z.array(z.object({ id: Identifier, shipped_id: Identifier, quantity: z.int() }));

const Stock = z.object({ sku: Identifier, available: z.int() });

/** A provider that knows nothing of orders leaves the order out. */
export const FoundRefund = ProviderRefund.partial({ order_id: true });

/** A line of the provider's own list, which need not know the payment or the order's lines. */
export const ListedRefund = FoundRefund.partial({ payment_id: true, lines: true });
export type ListedRefund = z.infer<typeof ListedRefund>;

type Contract = {
  duty: Duty;
  /** An operation takes those of these arguments that it declares. */
  offers: string[];
  /** It must take these. */
  needs?: string[];
} & ({ kind: "read"; result: z.ZodType } | { kind: "action"; risk: "low" | "money" });

const ORDER = ["order_id", "order_ref"];
/** `charge` is what the customer has agreed to pay. A shop that would charge anything else must refuse. */
const CHARGE = [...ORDER, "payment_method_id", "charge"];
const SWAPS = [...CHARGE, "swaps"];
const REFUND = [...ORDER, "payment_id", "payment_method", "amount", "currency", "reason", "lines"];
const MESSAGE = ["subject", "text", "url"];

/** The operations that the business knows by name, with their canonical shapes. An action's result is a receipt. */
export const OPERATIONS = {
  get_order: { duty: "orders", kind: "read", offers: ["order_id"], needs: ["order_id"], result: Order },
  list_orders: {
    duty: "orders",
    kind: "read",
    offers: ["customer_id"],
    needs: ["customer_id"],
    result: Orders,
  },
  find_customer: { duty: "orders", kind: "read", offers: ["email"], needs: ["email"], result: Customer },
  get_tracking: { duty: "orders", kind: "read", offers: ORDER, result: Tracking },
  get_stock: { duty: "orders", kind: "read", offers: ["sku"], needs: ["sku"], result: Stock },
  get_account: {
    duty: "orders",
    kind: "read",
    offers: ["customer_id"],
    needs: ["customer_id"],
    result: CustomerAccount,
  },
  get_product: {
    duty: "orders",
    kind: "read",
    offers: ["product_id", "currency"],
    needs: ["product_id"],
    result: Product,
  },
  search_products: {
    duty: "orders",
    kind: "read",
    offers: ["query", "currency"],
    needs: ["query"],
    result: Products,
  },
  list_refunded_orders: {
    duty: "orders",
    kind: "read",
    offers: ["from", "to"],
    needs: ["from", "to"],
    result: Orders,
  },
  list_returnable: { duty: "orders", kind: "read", offers: ORDER, result: Returnable },

  // None of these pays money out. What one of them owes the customer follows it as a refund.
  cancel_order: { duty: "orders", kind: "action", risk: "money", offers: [...ORDER, "reason"] },
  create_return: {
    duty: "orders",
    kind: "action",
    risk: "low",
    offers: [...ORDER, "lines", "reason", "payment_method_id"],
  },
  change_address: { duty: "orders", kind: "action", risk: "low", offers: [...ORDER, "address"] },
  create_exchange: { duty: "orders", kind: "action", risk: "low", offers: SWAPS, needs: ["swaps", "charge"] },
  change_items: { duty: "orders", kind: "action", risk: "money", offers: SWAPS, needs: ["swaps", "charge"] },
  change_payment: {
    duty: "orders",
    kind: "action",
    risk: "money",
    offers: CHARGE,
    needs: ["payment_method_id", "charge"],
  },
  change_default_address: {
    duty: "orders",
    kind: "action",
    risk: "low",
    offers: ["customer_id", "address"],
    needs: ["customer_id", "address"],
  },
  add_note: { duty: "orders", kind: "action", risk: "low", offers: [...ORDER, "text"], needs: ["text"] },

  get_payment: {
    duty: "payments",
    kind: "read",
    offers: ["payment_id"],
    needs: ["payment_id"],
    result: ProviderPayment,
  },
  quote_refund: { duty: "payments", kind: "read", offers: REFUND, result: ShopQuote },
  create_refund: {
    duty: "payments",
    kind: "action",
    risk: "money",
    offers: [...REFUND, "quote", "destination"],
    needs: ["amount"],
  },
  get_refund: {
    duty: "payments",
    kind: "read",
    offers: [...ORDER, "refund_id"],
    needs: ["refund_id"],
    result: FoundRefund,
  },
  list_refunds: {
    duty: "payments",
    kind: "read",
    offers: ["from", "to"],
    needs: ["from", "to"],
    result: z.array(ListedRefund),
  },

  send_message: {
    duty: "messages",
    kind: "action",
    risk: "low",
    offers: ["customer_id", "email", "subject", "text"],
    needs: ["text"],
  },
  get_ticket: { duty: "helpdesk", kind: "read", offers: ["ticket_id"], needs: ["ticket_id"], result: Ticket },
  list_comments: {
    duty: "helpdesk",
    kind: "read",
    offers: ["ticket_id"],
    needs: ["ticket_id"],
    result: Comments,
  },
  add_comment: {
    duty: "helpdesk",
    kind: "action",
    risk: "low",
    offers: ["ticket_id", "text", "public"],
    needs: ["ticket_id", "text"],
  },
  create_ticket: {
    duty: "helpdesk",
    kind: "action",
    risk: "low",
    offers: ["customer_id", "name", "email", "subject", "text"],
    needs: ["text"],
  },
  notify_staff: {
    duty: "alerts",
    kind: "action",
    risk: "low",
    offers: [...MESSAGE, "buttons", "for_admins", "mentions"],
    needs: ["text"],
  },
  update_alert: {
    duty: "alerts",
    kind: "action",
    risk: "low",
    offers: [...MESSAGE, "alert_ref"],
    needs: ["text", "alert_ref"],
  },
  answer_staff: {
    duty: "alerts",
    kind: "action",
    risk: "low",
    offers: [...MESSAGE, "account"],
    needs: ["text", "account"],
  },
} satisfies Record<string, Contract>;

export type OperationName = keyof typeof OPERATIONS;

export function contractOf(name: string): Contract | undefined {
  return new Map<string, Contract>(Object.entries(OPERATIONS)).get(name);
}
