import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Currency, MinorUnits } from "@/lib/core/money";

// The canonical shapes of what a shop knows besides orders. Amounts are minor units.

const part = (meaning: string) => z.string().trim().max(200).describe(meaning);

export const Address = z.object({
  line1: part("Street and number.").min(1),
  line2: part("Flat, suite or floor. Empty if there is none.").default(""),
  city: part("Town or city.").min(1),
  region: part("State or province, such as TX. Empty if there is none.").default(""),
  postal_code: part("Postal or ZIP code."),
  country: part("Country, written as the shop's other addresses write it.").min(1),
});
export type Address = z.infer<typeof Address>;

/** An address that a shop holds in part is as good as none, and must not make its record unreadable. */
export const KnownAddress = Address.nullish().catch(null);

export function formatAddress({ line1, line2, city, region, postal_code, country }: Address): string {
  return [line1, line2, city, `${region} ${postal_code}`.trim(), country].filter(Boolean).join(", ");
}

/** Names the customer's store credit wherever money can be sent. */
export const STORE_CREDIT = "store_credit";

export const PaymentMethod = z.object({
  id: Identifier,
  /** Such as "Visa ending 4242". */
  label: z.string(),
  /** Only a gift card or store credit has one. */
  balance: MinorUnits.optional(),
});
export type PaymentMethod = z.infer<typeof PaymentMethod>;

export const CustomerAccount = z.object({
  id: Identifier,
  name: z.string(),
  email: z.string().nullish(),
  managed_by: z.string().nullish(),
  currency: Currency,
  default_address: KnownAddress,
  saved_addresses: z.array(z.object({ label: z.string(), address: Address })),
  payment_methods: z.array(PaymentMethod),
});
export type CustomerAccount = z.infer<typeof CustomerAccount>;

export const Product = z.object({
  id: Identifier,
  title: z.string(),
  currency: Currency,
  variants: z.array(
    z.object({ id: Identifier, title: z.string(), price: MinorUnits, available: z.boolean() }),
  ),
});
export type Product = z.infer<typeof Product>;

export const Products = z.array(Product);

export const Tracking = z.array(
  z.object({
    carrier: z.string().nullable(),
    number: z.string().nullable(),
    url: z.string().nullable(),
    status: z.string(),
  }),
);
export type Tracking = z.infer<typeof Tracking>;
