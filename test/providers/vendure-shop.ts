import { randomUUID } from "node:crypto";
import { VENDURE } from "@/lib/after-sales/templates/vendure";
import { pointedAt } from "../connect";
import { faultProxy } from "./fault-proxy";
import { startVendure } from "./vendure-server";

const TAX_CATEGORIES = { 0: "1", 7: "2", 20: "3" };
const SHIPPING_METHODS = { collection: "1", post: "2" };

const named = (name: string, fields = {}) => [{ languageCode: "en", name, ...fields }];
const configured = (code: string, values: object) => ({
  code,
  arguments: Object.entries(values).map(([name, value]) => ({ name, value: String(value) })),
});

type Purchase = {
  /** Prices are in Vendure's units, and taxes in percent. */
  items: { price: number; quantity?: number; tax?: 0 | 7 | 20 }[];
  customerId?: string;
  currency?: string;
  pricesIncludeTax?: boolean;
  shipping?: "collection" | "post";
  /** Off the whole order. */
  discount?: number;
  /** With null, the order stays unpaid. */
  payment?: { method?: string; transactionId?: string; metadata?: object } | null;
};

/** What a shop's staff and customers do, through Vendure's own API. */
export async function openVendure() {
  const server = await startVendure();
  const { admin } = server;
  const mutate = (field: string, type: string, input: object, selection = "__typename") =>
    admin(`mutation ($input: ${type}!) { ${field}(input: $input) { ${selection} } }`, { input });

  const role = { code: "countersign", description: "", permissions: VENDURE.scopes };
  const { id: roleId } = await mutate("createRole", "CreateRoleInput", role, "id");
  const newKey = () =>
    mutate(
      "createApiKey",
      "CreateApiKeyInput",
      { roleIds: [roleId], translations: named("Key") },
      "apiKey entityId",
    );

  async function newCustomer() {
    const input = { firstName: "Ada", lastName: "Byron", emailAddress: `${randomUUID()}@example.com` };
    return mutate("createCustomer", "CreateCustomerInput", input, "... on Customer { id emailAddress }");
  }

  async function newVariant({ price, tax = 0 }: Purchase["items"][0], name: string): Promise<string> {
    const translations = named(name, { slug: randomUUID(), description: "" });
    const { id: productId } = await mutate("createProduct", "CreateProductInput", { translations }, "id");
    const stock = { sku: randomUUID(), stockOnHand: 1000, taxCategoryId: TAX_CATEGORIES[tax] };
    const variants = [{ productId, price, translations: named(name), ...stock }];
    return (await mutate("createProductVariants", "[CreateProductVariantInput!]", variants, "id"))[0].id;
  }

  async function newCoupon(discount: number): Promise<string> {
    const couponCode = randomUUID();
    const actions = [configured("order_fixed_discount", { discount })];
    const promotion = { enabled: true, couponCode, conditions: [], actions, translations: named("Voucher") };
    await mutate("createPromotion", "CreatePromotionInput", promotion);
    return couponCode;
  }

  async function placeOrder(purchase: Purchase) {
    const { items, currency = "USD", pricesIncludeTax = false, shipping = "collection", discount } = purchase;
    const currencies = { defaultCurrencyCode: currency, availableCurrencyCodes: [currency] };
    await mutate("updateChannel", "UpdateChannelInput", { id: "1", pricesIncludeTax, ...currencies });
    const customerId = purchase.customerId ?? (await newCustomer()).id;
    const { id, code } = await admin("mutation { createDraftOrder { id code } }");
    const draft = (field: string, args: string) =>
      admin(`mutation { ${field}(orderId: ${id}, ${args}) { __typename } }`);

    for (const [index, item] of items.entries()) {
      const variant = await newVariant(item, `Item ${index}`);
      await draft(
        "addItemToDraftOrder",
        `input: { productVariantId: ${variant}, quantity: ${item.quantity ?? 1} }`,
      );
    }
    await draft("setCustomerForDraftOrder", `customerId: ${customerId}`);
    await draft("setDraftOrderShippingMethod", `shippingMethodId: ${SHIPPING_METHODS[shipping]}`);
    if (discount) await draft("applyCouponCodeToDraftOrder", `couponCode: "${await newCoupon(discount)}"`);
    await admin(`mutation { transitionOrderToState(id: ${id}, state: "ArrangingPayment") { __typename } }`);
    if (purchase.payment !== null) {
      const payment = { orderId: id, method: "card", metadata: {}, ...purchase.payment };
      await mutate("addManualPaymentToOrder", "ManualPaymentInput", payment);
    }
    const { lines, payments } = await admin(
      `{ order(id: ${id}) { lines { id proratedLinePriceWithTax } payments { id amount } } }`,
    );
    return { id, code, customerId, lines, payment: payments[0] };
  }

  /** Oldest first. */
  async function refundsOf({ id }) {
    const { payments } = await admin(`{ order(id: ${id}) { payments { refunds { id total state } } } }`);
    return payments.flatMap(({ refunds }) => refunds).toSorted((a, b) => a.id - b.id);
  }

  const sharedKey = await newKey();
  return {
    ...server,
    mutate,
    newKey,
    newCustomer,
    placeOrder,
    refundsOf,
    secrets: { api_key: sharedKey.apiKey },
    paid: async (order) => (await refundsOf(order)).map(({ total }) => total),

    refundOutside({ payment }, amount: number, fields = {}) {
      const input = { paymentId: payment.id, amount, shipping: 0, adjustment: 0, ...fields };
      return mutate("refundOrder", "RefundOrderInput", input, "__typename ... on Refund { id }");
    },

    async deliver({ lines }) {
      const handler = configured("manual-fulfillment", { method: "Post", trackingCode: "1" });
      const input = { handler, lines: lines.map(({ id }) => ({ orderLineId: id, quantity: 1 })) };
      const { id } = await mutate(
        "addFulfillmentToOrder",
        "FulfillOrderInput",
        input,
        "... on Fulfillment { id }",
      );
      await admin(`mutation { transitionFulfillmentToState(id: ${id}, state: "Delivered") { __typename } }`);
    },

    /** The template's document, behind a proxy that ends with the test. */
    async behindProxy(changedValues: object = {}) {
      const proxy = await faultProxy(server.url, (_, body) => /refundOrder|cancelOrder/.test(body));
      const values = { ...VENDURE.document.parameters.values, ...changedValues };
      const parameters = { timeout_ms: 30_000, values };
      return { ...proxy, document: pointedAt(VENDURE.document, `${proxy.url}/admin-api`, parameters) };
    },
  };
}
