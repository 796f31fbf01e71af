import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@/sandbox/shop-fixture";

// A store of two customers and one product, for the evaluation's own tests.

export const HOME = {
  address1: "1 Elm Row",
  address2: "",
  city: "Austin",
  state: "TX",
  zip: "78701",
  country: "USA",
};
export const OFFICE = { ...HOME, address1: "9 Mill Lane" };

const variant = (item_id: string, price: number) => ({ item_id, price, options: { colour: item_id } });

function user(id: string) {
  return {
    user_id: id,
    name: { first_name: id, last_name: "Example" },
    email: `${id}@example.com`,
    address: HOME,
    payment_methods: { card: { id: "card", source: "credit_card", brand: "visa", last_four: "4242" } },
  };
}

const PAYMENT = { transaction_type: "payment", amount: 600, payment_method_id: "card" };

function order(order_id: string, user_id: string, status: string) {
  const items = [{ name: "Lamp", product_id: "lamp", ...variant("red", 600) }];
  return { order_id, user_id, status, address: HOME, items, fulfillments: [], payment_history: [PAYMENT] };
}

const variants = {
  red: { ...variant("red", 600), available: true },
  blue: { ...variant("blue", 590), available: true },
};

export const STORE = {
  products: { lamp: { product_id: "lamp", name: "Lamp", variants } },
  users: { ada: user("ada"), ben: user("ben") },
  orders: {
    "#W1": order("#W1", "ada", "pending"),
    "#W2": order("#W2", "ada", "delivered"),
    "#W3": order("#W3", "ben", "pending"),
  },
};

export function cancel(order_id: string) {
  return { name: "cancel_pending_order", arguments: { order_id, reason: "no longer needed" } };
}

/** It pays back more than one lead may approve. */
export const CANCEL_TASK = {
  user_id: "ada",
  instruction: "Cancel #W1.",
  actions: [cancel("#W1")],
  expected_changes: {
    orders: {
      "#W1": {
        ...STORE.orders["#W1"],
        status: "cancelled",
        cancel_reason: "no longer needed",
        payment_history: [PAYMENT, { ...PAYMENT, transaction_type: "refund" }],
      },
    },
  },
};

export async function writeCases(cases: unknown[]) {
  const directory = await scratchDirectory();
  const file = join(directory, "cases.jsonl");
  const store = join(directory, "db.json");
  writeFileSync(file, cases.map((one) => JSON.stringify(one)).join("\n"));
  writeFileSync(store, JSON.stringify(STORE));
  return { file, store };
}

export function lastLineOf(output: string): unknown {
  return JSON.parse(output.trim().split("\n").at(-1) ?? "");
}

/** The throwaway installs in a temporary directory. */
export function leftIn(directory: string): string[] {
  return readdirSync(directory).filter((name) => name.startsWith("countersign-eval-"));
}
