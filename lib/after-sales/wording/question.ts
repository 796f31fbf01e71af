import type { Locale } from "./index";

// What a customer reads when an approver has a question about their request.

const ENGLISH = {
  subject: (order?: string) => `A question about your request${order ? ` (${order})` : ""}`,
  question: (text: string, order?: string) =>
    `We have a question about your request${order ? ` for order ${order}` : ""}:\n\n${text}`,
  answerHere: "Please type your answer here. It goes straight to the person who is deciding.",
  answerOnTicket: "Please reply to this message. Your answer goes to the person who is deciding.",
  answerInChat: (link?: string) =>
    `Please answer in the chat on our website, as a reply to this message will not reach us.${link ? ` ${link}` : ""}`,
  passedOn: "Thank you. Your answer has gone to the person who is deciding your request.",
};

const CHINESE: typeof ENGLISH = {
  subject: (order) => `关于您的申请，我们有一个问题${order ? `（${order}）` : ""}`,
  question: (text, order) =>
    `关于您${order ? `就订单 ${order} 提出` : ""}的申请，我们有一个问题：\n\n${text}`,
  answerHere: "请直接在这里输入您的答复，它会转给负责审核的同事。",
  answerOnTicket: "请直接回复这条消息，您的答复会转给负责审核的同事。",
  answerInChat: (link) => `请在我们网站的在线客服中答复，直接回复这条消息我们无法收到。${link ?? ""}`,
  passedOn: "谢谢，您的答复已转给负责审核的同事。",
};

export const QUESTION_WORDING: Record<Locale, typeof ENGLISH> = { en: ENGLISH, zh: CHINESE };
