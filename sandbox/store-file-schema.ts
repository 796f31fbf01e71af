import { z } from "zod";

const Text = z.string().min(1);

/** Far above the noise in a sum of floats, and far below any fraction of a cent that someone meant. */
const CENT_TOLERANCE = 1e-4;

const DollarsAsCents = z
  .number()
  .nonnegative()
  .max(1e9)
  .refine((dollars) => Math.abs(dollars * 100 - Math.round(dollars * 100)) < CENT_TOLERANCE, {
    error: (issue) => `${issue.input} is not a whole number of cents`,
  })
  .transform((dollars) => Math.round(dollars * 100));

const Options = z.record(z.string(), z.string()).default({});

const Address = z.object({
  address1: z.string(),
  address2: z.string().default(""),
  city: z.string(),
  state: z.string().default(""),
  zip: z.string(),
  country: z.string(),
});

const Product = z.object({
  product_id: Text,
  name: Text,
  variants: z.record(
    z.string(),
    z.object({ item_id: Text, options: Options, available: z.boolean(), price: DollarsAsCents }),
  ),
});

const PaymentMethod = z.object({
  id: Text,
  source: Text,
  brand: Text.optional(),
  last_four: Text.optional(),
  balance: DollarsAsCents.optional(),
});

const User = z.object({
  user_id: Text,
  name: z.object({ first_name: z.string(), last_name: z.string() }),
  email: Text,
  address: Address.nullable().default(null),
  payment_methods: z.record(z.string(), PaymentMethod).default({}),
});

const Order = z.object({
  order_id: Text,
  user_id: Text,
  status: Text,
  address: Address.nullable().default(null),
  items: z
    .array(z.object({ item_id: Text, product_id: Text, name: Text, price: DollarsAsCents, options: Options }))
    .min(1),
  fulfillments: z.array(z.object({ tracking_id: z.array(Text), item_ids: z.array(Text) })).default([]),
  payment_history: z
    .array(
      z.object({
        transaction_type: z.enum(["payment", "refund"]),
        amount: DollarsAsCents,
        payment_method_id: Text,
      }),
    )
    .min(1),
});

/** The shape of tau-bench's retail database. Fields that the shop has no use for are ignored. */
export const StoreFile = z.object({
  products: z.record(z.string(), Product),
  users: z.record(z.string(), User),
  orders: z.record(z.string(), Order),
});

export type StoreFile = z.infer<typeof StoreFile>;
export type FileUser = z.infer<typeof User>;
export type FileOrder = z.infer<typeof Order>;
export type FilePaymentMethod = z.infer<typeof PaymentMethod>;
