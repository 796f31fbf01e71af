import { localPrice, marketOf } from "./markets";
import { type Charges, goodsAmount, type Order, totalAmount, transactionId } from "./order";
import type { Customer, Product, Variant } from "./store";

export type BasketLine = { product: Product; variant: Variant; quantity: number };

export type DiscountCode = { code: string } & ({ percent: number } | { cents: number });

type Sale = Pick<Order, "id" | "status" | "placed_at" | "delivered_at"> & {
  customer: Customer;
  basket: BasketLine[];
  discount?: DiscountCode;
  /** Pays about a third of the total with the customer's gift card. */
  useGiftCard?: boolean;
};

/** Prices a basket in the customer's currency, and charges their saved payment methods. */
export function checkOut({ customer, basket, discount, useGiftCard, ...sale }: Sale): Order {
  const charges = priceBasket(basket, customer.currency, discount);
  const total = totalAmount(charges);
  const giftCard = customer.payment_methods.find(({ source }) => source === "gift_card");
  const card = customer.payment_methods.find(({ source }) => source !== "gift_card");
  const giftAmount = useGiftCard && giftCard ? Math.floor(total / 3000) * 1000 : 0;
  const shares = [
    ...(giftAmount > 0 ? [{ method: giftCard, amount: giftAmount }] : []),
    { method: card, amount: total - giftAmount },
  ];
  const tenders = shares.map((share, index) => ({ id: transactionId("pay", sale.id, index), ...share }));
  const dispatched = sale.status === "shipped" || sale.status === "delivered";
  const parcel = {
    tracking_ids: [`FW${sale.id.replace("#", "")}`],
    item_ids: basket.map(({ variant }) => variant.item_id),
  };
  return {
    ...sale,
    customer: { id: customer.id, name: customer.name, email: customer.email },
    currency: customer.currency,
    ...charges,
    total_amount: total,
    payments: tenders.map(({ id, method, amount }) => {
      return { id, method: method?.label ?? "Visa ending 4242", amount, disputed: false };
    }),
    refunds: [],
    backOffice: {
      address: customer.address,
      fulfillments: dispatched ? [parcel] : [],
      paymentMethodIds: Object.fromEntries(
        tenders.flatMap(({ id, method }) => (method ? [[id, method.id]] : [])),
      ),
    },
  };
}

function priceBasket(basket: BasketLine[], currency: string, discount?: DiscountCode): Charges {
  const market = marketOf(currency);
  const lines = basket.map(({ product, variant, quantity }) => ({
    item_id: variant.item_id,
    product_id: product.id,
    title: product.title,
    options: variant.options,
    quantity,
    unit_price: localPrice(variant.price, currency),
  }));
  const goods = goodsAmount(lines);
  const saving = discount ? savingOf(discount, goods, currency) : 0;
  return {
    line_items: lines,
    discount: discount ? { code: discount.code, amount: saving } : null,
    shipping_amount: goods - saving >= market.freeFrom ? 0 : market.shipping,
    tax_amount: Math.round((goods - saving) * market.taxRate),
  };
}

function savingOf(discount: DiscountCode, goods: number, currency: string): number {
  if ("percent" in discount) return Math.round((goods * discount.percent) / 100);
  return Math.min(goods, localPrice(discount.cents, currency));
}
