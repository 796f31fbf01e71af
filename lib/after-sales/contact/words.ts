// What a customer is told when staff or a helpdesk come into it, and in mails that lead back to the chat.

const english = {
  started: "I have started this for you.",
  ticketOpened: (ticket: string) =>
    `We have passed this conversation to our team, as request ${ticket}. They will answer by email.`,
  followAt: (link: string) => `See where this stands, or write to us: ${link}`,
};

const chinese: typeof english = {
  started: "我已为您提交这项申请。",
  ticketOpened: (ticket) => `我们已将本次对话转交客服团队，工单号为 ${ticket}。团队会通过邮件回复您。`,
  followAt: (link) => `查看进度或联系我们：${link}`,
};

export const CONTACT_WORDS = { en: english, zh: chinese };
