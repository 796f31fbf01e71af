import type { englishPolicy } from "./policy-english";

const quoted = (phrases: string[]) => phrases.map((phrase) => `“${phrase}”`).join("、");

export const chinesePolicy: typeof englishPolicy = {
  window: (days) => `送达后 ${days} 天内可以申请退款、退货或换货。`,
  excluded: (names, more) =>
    `以下商品不支持退款、退货或换货：${names.join("、")}${more > 0 ? `，以及另外 ${more} 种` : ""}。`,
  excludedButFaulty: "如这些商品有质量问题，仍可申请退款。",
  declinedReasons: (reasons) => `以下原因不予退款：${quoted(reasons)}。`,
  photo: (reasons) => `因以下原因申请时，请提供照片：${quoted(reasons)}。`,
  shipping: {
    always: "退款包含商品分摊的运费。",
    when_faulty: "订单发货后，仅在属于商家责任时退还运费。",
    never: "订单发货后，运费不予退还。",
  },
  restocking: (percent) => `订单发货后，除属于商家责任外，将按商品价格的 ${percent}% 收取退货手续费。`,
  noRestocking: "不收取退货手续费。",
  faults: (reasons) => `以下原因属于商家责任：${quoted(reasons)}。`,
  returns: {
    on_arrival: "退货在我们收到商品后退款。",
    at_once: "退货无需等商品寄到即可退款。",
  },
  review: (hours) => `部分申请需人工审核，审核时限为 ${hours} 小时。`,

  askForPhoto: "请先添加一张商品照片，再确认。如无法提供，也可以直接确认，我们的团队会进行核实。",
};
