import { formatMoney } from "@/lib/core/money";
import type { Decline } from "../decline";
import { CHOICES } from "./choices";
import type { english } from "./english";

function declined(why: Decline | null): string {
  switch (why?.code) {
    case "order_not_found":
    case "not_owner":
      return "在您的账户中没有找到该订单。";
    case "item_not_in_order":
      return "该订单中没有这件商品。";
    case "already_refunded":
      return "该订单已没有可退金额。";
    case "items_already_refunded":
      return "这些商品已退款或正在退款。";
    case "not_permitted":
    case "customer_not_covered":
      return "我们无法在此办理这笔退款，请联系商家。";
    case "outside_hours":
      return "当前时段无法办理退款，因此未退款。请在营业时间内重新申请。";
    case "too_often":
      return "目前暂时无法再办理退款，请稍后重新申请，或联系商家。";
    case "payment_disputed":
      return "这笔付款存在争议，将由您的银行处理。";
    case "outside_window":
      return `退款须在送达后 ${why.days} 天内申请，现已超过期限。`;
    case "exceeds_remaining":
      return `该订单仅剩 ${formatMoney(why.remaining, why.currency)} 可退。`;
    case "exceeds_items":
      return `这些商品仅剩 ${formatMoney(why.remaining, why.currency)} 可退。`;
    case "rejected":
      return `我们的团队审核后未能批准您的申请：${why.reason}`;
    case "already_rejected":
      return "我们的团队已经审核过这项申请，未能批准。如情况有变，请联系商家。";
    case "not_decided":
      return "很抱歉，我们未能及时处理您的申请，请重新提交。";
    case undefined:
      return "我们无法办理这笔退款，请联系商家。";
  }
}

export const chinese: typeof english = {
  whichOrder: "我可以帮您办理退款。请问是哪个订单？",
  whichOrderForRequest: "请问您的退款申请是关于哪个订单？",
  answerInChat: "我们已收到您的退款申请，但还不知道是哪个订单。请在网站的聊天窗口中选择订单。",
  askOnTicket: "感谢您的来信。请问是哪个订单？请回复订单号。",
  askOnTicketAgain: "我们无法确定您指的是哪个订单。请按订单确认信回复一个订单号。",
  noOrderForRequester:
    "感谢您的来信。在此邮箱下没有找到该订单，因此未办理退款。请核对订单号，并用下单时的邮箱重新提交申请。",
  unknownOrder: "在您的账户中没有找到该订单。是下面的某一个吗？",
  noOrders: "在您的账户中没有找到任何订单。",
  whichItems: (orderId) => `订单 ${orderId} 中，您想为哪些商品退款？`,
  pleaseConfirm: "我将提交以下申请，请您核对。",
  requested: "谢谢。您可以在这里查看退款进度。",
  dismissed: "好的，我没有提交申请。",
  cardGone: "该操作已失效。如需退款，请告诉我。",
  noRefunds: "暂时无法在此对话中申请退款，请直接联系商店。",
  stale: (minutes) => `暂时无法连接商店，以下是 ${minutes} 分钟前的信息。`,
  shopAway: "暂时无法连接商家系统，请几分钟后再试。",
  noAnswer: "系统出了点问题，未能回复您，请再试一次。",

  reasons: CHOICES.zh.reasons,
  working: { discount: "优惠", tax: "税费", shipping: "运费", earlier: "此前已退" },
  stages: { received: "已受理", approved: "已批准", sent: "已发出", arrived: "已到账" },
  underWay: { received: "已受理", approved: "审核中", sent: "退款中", arrived: "待到账" },
  stopped: "已终止",

  headlines: {
    received: "已收到申请",
    needs_order: "需要订单号",
    in_review: "等待审批",
    sending: "正在退款",
    with_a_person: "人工核实中",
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
    failed: "没有退回任何款项，请联系商家。",
    closed: "我们没有收到订单信息，因此未办理退款。",
    cancelled: "我们的团队已取消此申请，未办理退款。详情请联系商家。",
  },
  declined,
  sent: (amount) => `${amount} 正在退回您的原支付方式。`,
  arrived: (amount) => `${amount} 已退回您的原支付方式，银行可能需要几天才会显示。`,
  reversed: (amount) =>
    `很抱歉，${amount} 的退款在支付机构处理失败，您并未收到这笔款项。我们的团队会为您处理。`,
  partial: (amount, missing) => `已退款 ${amount}。其余 ${missing} 未能退回，请联系商家。`,
};
