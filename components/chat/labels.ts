import { createContext, useContext } from "react";
import type { Locale } from "@/lib/after-sales/wording";

const english = {
  support: "Support",
  close: "Close chat",
  loading: "Loading…",
  signedOut: "Sign in to chat",
  signedOutDetail: "Please sign in at the shop, so that we can find your orders.",
  unreachable: "The chat is not available",
  unreachableDetail: "Please check your connection, or try again in a few minutes.",
  tryAgain: "Try again",
  reconnecting: "Reconnecting…",
  rulesOnly: "Built-in rules answer here, not an AI model.",

  greeting: (name: string | null) => (name ? `Hello, ${name}` : "Hello"),
  introduction: "I can help you get a refund for an order, or for part of one. What happened?",
  start: "Request a refund",
  startAgain: "Request another refund",
  conversation: "Conversation",
  authors: { customer: "You:", assistant: "Support:" },
  typing: "Support is answering",
  notSent: "Not sent.",
  message: "Message",
  placeholder: "Write a message…",
  send: "Send",

  orders: "Your orders",
  order: (id: string) => `Order ${id}`,
  items: "Items to refund",
  nothingLeft: "Nothing left to refund",
  quantityOf: (item: string) => `Quantity of ${item}`,
  unitsOf: (count: number, all: number) => `${count} of ${all}`,
  reason: "Reason",
  chooseReason: "Choose a reason",
  itemMissing: "Please choose at least one item.",
  reasonMissing: "Please choose a reason.",
  review: "Review refund",
  otherOrder: "Another order",
  summary: "Refund summary",
  total: "Total refund",
  destination: "To your original payment method",
  confirm: "Confirm refund",
  notNow: "Not now",
  tracker: "Refund status",
  stageStates: { done: "done", current: "in progress", stopped: "stopped here", ahead: "not yet" },
};

const chinese: typeof english = {
  support: "客服",
  close: "关闭聊天",
  loading: "加载中…",
  signedOut: "请先登录",
  signedOutDetail: "请在商店登录，以便我们查找您的订单。",
  unreachable: "暂时无法使用聊天",
  unreachableDetail: "请检查网络连接，或几分钟后再试。",
  tryAgain: "重试",
  reconnecting: "正在重新连接…",
  rulesOnly: "此处由内置规则回复，并非 AI 模型。",

  greeting: (name) => (name ? `${name}，您好` : "您好"),
  introduction: "我可以帮您为整个订单或部分商品申请退款。请问遇到了什么问题？",
  start: "申请退款",
  startAgain: "申请其他退款",
  conversation: "对话",
  authors: { customer: "您：", assistant: "客服：" },
  typing: "客服正在回复",
  notSent: "未发送。",
  message: "消息",
  placeholder: "输入消息…",
  send: "发送",

  orders: "您的订单",
  order: (id) => `订单 ${id}`,
  items: "要退款的商品",
  nothingLeft: "已无可退金额",
  quantityOf: (item) => `${item}的数量`,
  unitsOf: (count, all) => `${count} / ${all} 件`,
  reason: "退款原因",
  chooseReason: "请选择原因",
  itemMissing: "请至少选择一件商品。",
  reasonMissing: "请选择退款原因。",
  review: "查看退款金额",
  otherOrder: "其他订单",
  summary: "退款明细",
  total: "退款总额",
  destination: "退回原支付方式",
  confirm: "确认退款",
  notNow: "暂不申请",
  tracker: "退款进度",
  stageStates: { done: "已完成", current: "进行中", stopped: "已在此停止", ahead: "未开始" },
};

export const LocaleContext = createContext<Locale>("en");

export function useLocale(): Locale {
  return useContext(LocaleContext);
}

/** The words of the chat's own controls. What the assistant says comes from the server. */
export function useLabels() {
  return { en: english, zh: chinese }[useLocale()];
}
