import type { DiscountCode } from "../checkout";
import type { Random } from "../random";
import { CATALOGUE } from "./catalogue";

export type OrderPlan = {
  /** The quantity of each item id. */
  items: Record<string, number>;
  daysAgo: number;
  status?: "pending" | "shipped" | "delivered" | "cancelled";
  discount?: DiscountCode;
  useGiftCard?: boolean;
  /** The shop has already given back a fifth of the first item's price. */
  goodwillRefund?: boolean;
  disputed?: boolean;
};

const WELCOME = { code: "WELCOME10", percent: 10 };
const TRAIL = { code: "TRAIL15", percent: 15 };
const THANKS = { code: "THANKYOU", cents: 500 };

/** The storefront's customers, first to last. Their orders show off each path through the demo's policy. */
export const FEATURED_PLANS: Record<string, OrderPlan[]> = {
  maya_okafor: [
    { items: { "kettle-moss": 1, "blanket-rust": 1, "lantern-brass": 1 }, daysAgo: 2, discount: WELCOME },
    { items: { "mug-forest": 1, "trowel-ash": 1 }, daysAgo: 6 },
    { items: { "tent-3-person": 1 }, daysAgo: 11 },
    { items: { "skillet-12-inch": 1, "socks-m": 1 }, daysAgo: 0.2, status: "pending" },
  ],
  daniel_reyes: [
    { items: { "dripper-slate": 1 }, daysAgo: 1, status: "shipped" },
    { items: { "pack-28-l": 1, "bottle-750-ml": 2 }, daysAgo: 4, useGiftCard: true },
    { items: { "hammock-double": 1 }, daysAgo: 52 },
  ],
  lena_vogt: [
    { items: { "oven-4-quart": 1, "board-maple": 1 }, daysAgo: 3, discount: TRAIL },
    { items: { "candle-cedar": 3 }, daysAgo: 12 },
  ],
  haruto_mori: [
    { items: { "dripper-chalk": 1, "mug-cream": 2 }, daysAgo: 5, discount: THANKS },
    { items: { "chair-olive": 2 }, daysAgo: 14 },
  ],
  imogen_hale: [
    { items: { "can-green": 1, "planter-medium": 2 }, daysAgo: 7, goodwillRefund: true },
    { items: { "birdhouse-copper": 1 }, daysAgo: 0.4, status: "pending" },
  ],
};

/** Rare cases, which chance alone might leave out. Each joins its customer's ordinary orders. */
export const RARE_PLANS: Record<string, OrderPlan> = {
  priya_raman: { items: { "candle-unscented": 1 }, daysAgo: 8 },
  owen_gallagher: { items: { "bench-5-ft": 1, "planter-large": 2 }, daysAgo: 9 },
  marcus_bell: { items: { "cooler-45-quart": 1 }, daysAgo: 13, disputed: true },
  june_park: { items: { "lamp-oak": 1, "candle-juniper": 2 }, daysAgo: 10, goodwillRefund: true },
  mei_zhou: { items: { "fire-pit-24-inch": 1 }, daysAgo: 5, useGiftCard: true },
  eli_marsh: { items: { "sleeping-bag-long": 1, "socks-l": 2 }, daysAgo: 15, useGiftCard: true },
  rosa_medina: { items: { "skillet-12-inch": 1 }, daysAgo: 61 },
  rhys_bevan: { items: { "lantern-black": 1 }, daysAgo: 48 },
  dalal_nasser: { items: { "kettle-copper": 1, "mug-clay": 4 }, daysAgo: 6, discount: TRAIL },
};

export function planOrdinaryOrder(random: Random): OrderPlan {
  const lines = Array.from({ length: random.pick([1, 1, 2, 2, 3]) }, () => {
    const variant = random.pick(random.pick(CATALOGUE).variants);
    return [variant.item_id, variant.price < 4000 ? random.integer(1, 3) : 1];
  });
  const status = random.chance(0.8) ? "delivered" : random.pick(["pending", "shipped", "cancelled"] as const);
  const underWay = status === "pending" || status === "shipped";
  return {
    items: Object.fromEntries(lines),
    status,
    daysAgo: 1 + random.fraction() * (underWay ? 2 : 19),
    discount: random.chance(0.3) ? random.pick([WELCOME, TRAIL, THANKS]) : undefined,
  };
}
