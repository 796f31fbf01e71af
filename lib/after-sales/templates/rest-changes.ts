import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { keyed, REST_DOCUMENT, REST_SHOP } from "./rest-shop";
import { takes } from "./takes";
import type { Template } from "./template";

function change(
  type: string,
  risk: "low" | "money",
  description: string,
  input: Parameters<typeof takes>[0],
  fields: string,
) {
  const body = `{"type": "${type}", "reference": key, ${fields}}`;
  return {
    kind: "action" as const,
    risk,
    description,
    input: takes(input),
    request: { method: "POST" as const, path: "/changes", headers: keyed, body },
    result: `{"provider_ref": body.change.id}`,
    lookup: {
      request: { method: "GET" as const, path: "/changes", query: `{"reference": key}` },
      records: "body.changes",
      key: "reference",
      result: `{"provider_ref": id}`,
    },
  };
}

const ORDER = `"order_id": args.order_id`;
const METHOD = `"payment_method_id": args.payment_method_id`;
const CHARGE = `${ORDER}, ${METHOD}, "charge": args.charge`;
const SWAPS = `${CHARGE},\n  "swaps": [args.swaps.{"item_id": line_id, "new_item_id": variant_id}]`;
const ADDRESS = `"address": args.address.{
  "address1": line1, "address2": line2, "city": city, "state": region, "zip": postal_code, "country": country
}`;

const swapInput = {
  order_id: "string",
  swaps: "array",
  charge: "integer",
  "payment_method_id?": "string",
} as const;

export const REST_CHANGES = {
  cancel_order: change(
    "cancel",
    "money",
    "Cancels an order, and pays nothing back. Use it before the order ships.",
    { order_id: "string", reason: "string" },
    `${ORDER}, "reason": args.reason`,
  ),
  create_return: change(
    "return",
    "low",
    "Opens a return, and pays nothing back. Use it when delivered goods come back.",
    { order_id: "string", lines: "array", reason: "string", "payment_method_id?": "string" },
    `${ORDER}, ${METHOD}, "reason": args.reason,\n  "items": [args.lines.{"item_id": id, "quantity": quantity}]`,
  ),
  create_exchange: change(
    "exchange",
    "low",
    "Opens an exchange, and moves no money. Use it to swap delivered goods.",
    swapInput,
    SWAPS,
  ),
  change_items: change(
    "items",
    "money",
    "Swaps items and charges any extra, but pays nothing back. Use it before the order ships.",
    swapInput,
    SWAPS,
  ),
  change_address: change(
    "address",
    "low",
    "Replaces an order's address. Use it before the order ships.",
    { order_id: "string", address: "object" },
    `${ORDER}, ${ADDRESS}`,
  ),
  change_payment: change(
    "payment",
    "money",
    "Charges an order to another method, and pays nothing back. Use it before the order ships.",
    { order_id: "string", payment_method_id: "string", charge: "integer" },
    CHARGE,
  ),
  change_default_address: change(
    "default_address",
    "low",
    "Replaces a customer's default address. Use it for future orders.",
    { customer_id: "string", address: "object" },
    `"customer_id": args.customer_id, ${ADDRESS}`,
  ),
  add_note: change(
    "note",
    "low",
    "Leaves a note on an order. Use it for what only staff should read.",
    { order_id: "string", text: "string" },
    `${ORDER}, "text": args.text`,
  ),
};

const { mapping } = REST_DOCUMENT;
const { create_refund } = mapping.operations;

const product = `{
  "id": id, "title": title, "currency": currency,
  "variants": [variants.{"id": item_id, "title": $join([options.*], ", "), "price": price, "available": available}]
}`;

/** The REST shop with every optional endpoint. A shop that serves only some keeps those operations and drops the rest. */
export const FULL_REST_MAPPING = {
  ...mapping,
  shapes: { ...mapping.shapes, product },
  operations: {
    ...mapping.operations,
    create_refund: {
      ...create_refund,
      input: {
        ...create_refund.input,
        properties: { ...create_refund.input.properties, destination: { type: "string" } },
      },
    },
    get_tracking: {
      kind: "read",
      description: "Lists an order's parcels. Use it to say where an order is.",
      input: takes({ order_id: "string" }),
      request: { method: "GET", path: "/orders/{order_id}/tracking" },
      result: "[body.parcels]",
    },
    get_account: {
      kind: "read",
      description: "Reads a customer's addresses and payment methods. Use it before changing either.",
      input: takes({ customer_id: "string" }),
      request: { method: "GET", path: "/customers/{customer_id}" },
      result: `body.customer.{
  "id": id, "name": name, "email": email, "managed_by": managed_by, "currency": currency,
  "default_address": address ? $address(address),
  "saved_addresses": [saved_addresses.{"label": label, "address": $address(address)}],
  "payment_methods": [payment_methods.{"id": id, "label": label, "balance": balance}]
}`,
    },
    get_product: {
      kind: "read",
      description: "Reads a product with its variants. Use it to find what an item can be swapped for.",
      input: takes({ product_id: "string", "currency?": "string" }),
      request: { method: "GET", path: "/products/{product_id}", query: `{"currency": args.currency}` },
      result: "$product(body.product)",
    },
    search_products: {
      kind: "read",
      description: "Finds products by words of their title. Use it when a product's id is not known.",
      input: takes({ query: "string", "currency?": "string" }),
      request: { method: "GET", path: "/products", query: `{"q": args.query, "currency": args.currency}` },
      result: "[body.products.$product($)]",
    },
    ...REST_CHANGES,
  },
  events: [
    ...mapping.events,
    {
      when: `event.type = "goods.arrived"`,
      means: "goods_arrived",
      result: `{"key": event.change.reference}`,
    },
  ],
} satisfies ConnectorDocument<"http">["mapping"];

export const FULL_REST_SHOP: Template<"http"> = {
  ...REST_SHOP,
  summary:
    "Your own shop, with endpoints for tracking, cancellations, returns, exchanges and order changes too.",
  steps: [
    ...REST_SHOP.steps,
    "Remove the operations whose endpoints you do not serve. Their actions are then not offered.",
  ],
  document: {
    ...REST_DOCUMENT,
    title: "Full REST API",
    template: "full-rest-api",
    mapping: FULL_REST_MAPPING,
  },
};
