import { formatMoney } from "@/lib/core/money";
import { STORE_CREDIT } from "../account";
import type { Decline } from "../decline";
import { CHOICES } from "./choices";
import type { english } from "./english";

const AT_STAGE = {
  pending: "该订单尚未发货，您可以改为修改或取消订单。",
  items_changed: "该订单已更换过商品，无法再修改。送达后您可以申请退货或换货。",
  shipped: "该订单已在配送途中。送达后您可以申请退货或换货。",
  delivered: "该订单已送达，您可以改为申请退货或换货。",
  returning: "该订单已申请退货。如有其他需要，请联系商家。",
  exchanging: "该订单已申请换货。如有其他需要，请联系商家。",
  cancelled: "该订单已取消，欢迎重新下单。",
  unknown: "该订单目前无法在此修改，请联系商家。",
};

function declined(why: Decline | null): string {
  switch (why?.code) {
    case "order_not_found":
    case "not_owner":
      return "在您的账户中没有找到该订单。请核对订单号。";
    case "item_not_in_order":
      return "该订单中没有这件商品。请从订单内的商品中选择。";
    case "already_refunded":
      return "该订单已没有可退金额。如有疑问，请联系商家。";
    case "items_already_refunded":
      return "这些商品已退款或正在退款。您可以查询退款进度。";
    case "not_permitted":
    case "customer_not_covered":
      return "我们无法在此办理，请联系商家。";
    case "outside_hours":
      return "当前时段无法办理。请在营业时间内重新申请。";
    case "too_often":
      return "目前暂时无法再次办理，请稍后重新申请，或联系商家。";
    case "payment_disputed":
      return "这笔付款存在争议，将由您的银行处理。请向银行查询进度。";
    case "outside_window":
      return `退款须在送达后 ${why.days} 天内申请，现已超过期限。如有质量问题，请联系商家。`;
    case "excluded_item":
      return `${why.titles.join("、")}不支持退款、退货或换货。您可以为订单中的其他商品申请，或联系商家。`;
    case "reason_declined":
      return `我们不受理原因为“${CHOICES.zh.reasons[why.reason]}”的退款。如另有情况，请联系商家。`;
    case "shipping_not_refunded":
      return "这种情况下运费不予退还。您可以改为申请商品退款。";
    case "only_kept_left":
      return "剩余部分均为不予退还的费用和商品。如有疑问，请联系商家。";
    case "exceeds_policy":
      return `扣除不予退还的费用和商品后，还剩 ${formatMoney(why.remaining, why.currency)} 可退。您可以按此金额申请。`;
    case "exceeds_remaining":
      return `该订单仅剩 ${formatMoney(why.remaining, why.currency)} 可退。您可以按此金额申请。`;
    case "exceeds_items":
      return `这些商品仅剩 ${formatMoney(why.remaining, why.currency)} 可退。您可以按此金额申请。`;
    case "rejected":
      return `我们的团队审核后未能批准您的申请：${why.reason}`;
    case "already_rejected":
      return "我们的团队已经审核过这项申请，未能批准。如情况有变，请联系商家。";
    case "not_decided":
      return "很抱歉，我们未能及时处理您的申请，请重新提交。";
    case "not_offered":
      return "此处无法办理该业务，请联系商家协助处理。";
    case "amount_changed":
      return "金额在您确认后发生了变化，因此未作任何处理。请重新申请以查看新的金额。";
    case "no_shipping_left":
      return "该订单已没有可退的运费。您可以改为申请商品退款。";
    case "same_item":
      return "不能换成完全相同的商品。请选择其他款式，或申请退货。";
    case "swaps_unpaired":
      return "每件商品都需要对应一件新商品。请说明每件想换成什么。";
    case "variant_unavailable":
      return "该商品没有这个可选款式，请选择它的其他款式。";
    case "unknown_method":
      return "您的账户中没有该支付方式，请选择已保存的支付方式。";
    case "method_not_allowed":
      return "退货款项只能退回原支付方式、礼品卡或店铺余额，请从中选择。";
    case "same_method":
      return "该订单已使用此方式支付。请选择其他方式，或保持不变。";
    case "balance_too_low":
      return "该礼品卡余额不足，请选择其他支付方式。";
    case "payment_not_movable":
      return "该订单并非一次付清，或已有退款，无法更换支付方式。您可以取消后重新下单。";
    case "wrong_stage":
      return AT_STAGE[why.stage ?? "unknown"];
    case undefined:
      return "我们无法办理，请联系商家。";
  }
}

function destination(to = "您的原支付方式"): string {
  return to === STORE_CREDIT ? "您的店铺余额" : to;
}

export const chinese: typeof english = {
  whichOrderForRequest: "请问您的退款申请是关于哪个订单？",
  answerInChat: "我们已收到您的退款申请，但还不知道是哪个订单。请在网站的聊天窗口中选择订单。",
  askOnTicket: "感谢您的来信。请问是哪个订单？请回复订单号。",
  askOnTicketAgain: "我们无法确定您指的是哪个订单。请按订单确认信回复一个订单号。",
  noOrderForRequester:
    "感谢您的来信。在此邮箱下没有找到该订单，因此未办理退款。请核对订单号，并用下单时的邮箱重新提交申请。",
  stale: (minutes) => `暂时无法连接商店，以下是 ${minutes} 分钟前的信息。`,
  shopAway: "暂时无法连接商家系统，请几分钟后再试。",
  noAnswer: "系统出了点问题，未能回复您，请再试一次。",

  reasons: CHOICES.zh.reasons,
  working: {
    discount: "优惠",
    tax: "税费",
    shipping: "运费",
    earlier: "此前已退",
    restocking: (percent) => `退货手续费（${percent}%）`,
    shippingKept: "不予退还的运费",
  },
  stages: { received: "已受理", approved: "已批准", sent: "已发出", arrived: "已到账" },
  underWay: { received: "已受理", approved: "审核中", sent: "退款中", arrived: "待到账" },
  stopped: "已终止",

  headlines: {
    received: "已收到申请",
    needs_order: "需要订单号",
    in_review: "等待审批",
    sending: "正在退款",
    with_a_person: "人工核实中",
    on_hold: "暂缓处理",
    sent: "退款已发出",
    arrived: "已退款",
    partial: "已部分退款",
    declined: "退款未获批准",
    failed: "退款未成功",
    closed: "申请已关闭",
    cancelled: "申请已取消",
    reversed: "退款被退回",
  },
  details: {
    received: "我们正在核对您的订单。",
    needs_order: "请告诉我们是哪个订单，我们会继续处理。",
    in_review: "我们的团队会尽快审核。您可以关闭此窗口，有结果后我们会通知您。",
    sending: "申请已批准，正在等待支付机构确认。",
    with_a_person: "工作人员正在核实您的退款，无需重复申请。",
    on_hold: "我们的付款目前已暂停。您的申请已保留，无需重复提交。",
    failed: "没有退回任何款项，请联系商家。",
    closed: "我们没有收到订单信息，因此未办理退款。",
    cancelled: "我们的团队已取消此申请，未办理退款。详情请联系商家。",
  },
  declined,
  sent: (amount, to) => `${amount} 正在退回${destination(to)}。`,
  arrived: (amount, to) =>
    to
      ? `${amount} 已退回${destination(to)}。`
      : `${amount} 已退回您的原支付方式，银行可能需要几天才会显示。`,
  adjusted: (asked, amount) => `经审核，您的退款金额已由 ${asked} 调整为 ${amount}。`,
  kept: {
    restocking: (amount) => `已扣除退货手续费 ${amount}。`,
    shipping: (amount) => `运费 ${amount} 不予退还。`,
  },
  reversed: (amount) =>
    `很抱歉，${amount} 的退款在支付机构处理失败，您并未收到这笔款项。我们的团队会为您处理。`,
  partial: (amount, missing) => `已退款 ${amount}。其余 ${missing} 未能退回，请联系商家。`,
};
