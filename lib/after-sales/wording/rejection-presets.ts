import type { Locale } from ".";

/** Reasons that leads give often. The label is for staff, and the rest is what a customer reads. */
export const REJECTION_PRESETS = {
  outside_policy: {
    label: "Outside the policy",
    en: "It is not covered by our returns policy.",
    zh: "该申请不在我们的退换货政策范围内。",
  },
  item_used: {
    label: "Item was used",
    en: "The item has been used, so we cannot take it back.",
    zh: "商品已经使用，我们无法办理退货。",
  },
  no_evidence: {
    label: "Fault not shown",
    en: "We could not confirm the problem. Please contact the shop with a clear photo of it.",
    zh: "我们未能确认该问题。请联系商家并提供清晰的照片。",
  },
  delivered: {
    label: "Shown as delivered",
    en: "The carrier’s records show that the order was delivered.",
    zh: "物流记录显示该订单已送达。",
  },
  duplicate: {
    label: "Asked twice",
    en: "It repeats another request for this order.",
    zh: "该申请与此订单的另一项申请重复。",
  },
} satisfies Record<string, Record<"label" | Locale, string>>;

export type RejectionPreset = keyof typeof REJECTION_PRESETS;

export const PRESET_NAMES = Object.keys(REJECTION_PRESETS) as RejectionPreset[];
