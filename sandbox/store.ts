import type { Order } from "./order";

export type Variant = {
  item_id: string;
  options: Record<string, string>;
  available: boolean;
  /** In US cents. `markets.ts` prices it in other currencies. */
  price: number;
};

export type Product = { id: string; title: string; variants: Variant[] };

export type Address = {
  address1: string;
  address2: string;
  city: string;
  state: string;
  zip: string;
  country: string;
};

export type PaymentMethod = {
  id: string;
  source: string;
  label: string;
  /** What a gift card holds, in minor units of its owner's currency. */
  balance?: number;
  brand?: string;
  last_four?: string;
};

export type Customer = {
  id: string;
  name: string;
  email: string;
  currency: string;
  /** As a store file gave them. */
  name_parts?: { first_name: string; last_name: string };
  address: Address | null;
  saved_addresses?: { label: string; address: Address }[];
  payment_methods: PaymentMethod[];
};

/** Everything that a shop holds on the day it opens. */
export type Store = {
  /** The SHA-256 of the store file that it came from, or null for the made-up shop. */
  fileHash: string | null;
  products: Product[];
  customers: Customer[];
  orders: Order[];
  /** The customers whom the storefront offers to sign in as. */
  featured: string[];
};
