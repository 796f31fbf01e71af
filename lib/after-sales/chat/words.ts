import type { Notice } from "@/lib/agent/conversations";
import { LONGEST_MESSAGE } from "./own-message";

// What the chat itself tells a customer, apart from any request of theirs.

const english = {
  language: "en-GB",
  title: "Support chat",
  notice: ({ holder, name }: Notice): string =>
    ({
      waiting: "We have asked a person to join. You can carry on here meanwhile.",
      person: `${name} has joined the chat.`,
      assistant: "You are back with the assistant.",
      closed: "This conversation has ended. Write again whenever you need us.",
    })[holder],
  everyDay: "Every day",
  nextIn: (when: string) => `Nobody is in right now. Someone is next in on ${when}.`,
  photo: "Photo",
  tooLong: `That is a little long for us. Please keep a message to ${LONGEST_MESSAGE} characters.`,
  tooFast: "That is a lot at once. Please give us a moment, then try again.",
  notAPhoto: "Sorry, we could not read that as a photo. Please try another.",
  photoTooLarge: "Sorry, that photo is too large. Please try a smaller one.",
  tooManyPhotos: "That is as many photos as we can take in one day. Thank you, we have the others.",
  notAnAddress: "Please enter an email address, such as name@example.com.",
  noCodes: "We cannot send codes at the moment. Please sign in at the shop.",
  tooManyCodes: "Several codes have been asked for already. Please try again later.",
  wrongCode: "That code is not right. Please check it and try again.",
  codeOver: "That code can no longer be used. Please ask for a new one.",
  codeMail: (code: string, minutes: number) => ({
    subject: "Your code for our support chat",
    text: `Your code is ${code}. Type it into the chat within ${minutes} minutes, and give it to nobody else.\n\nIf you did not ask for it, there is nothing to do.`,
  }),
};

const chinese: typeof english = {
  language: "zh-Hans",
  title: "客服聊天",
  notice: ({ holder, name }) =>
    ({
      waiting: "已为您转接人工客服。等待期间，您可以继续在这里办理。",
      person: `${name} 已加入对话。`,
      assistant: "已转回自助客服。",
      closed: "本次对话已结束。如有需要，欢迎随时留言。",
    })[holder],
  everyDay: "每天",
  nextIn: (when) => `人工客服目前不在线，将于${when} 上线。`,
  photo: "照片",
  tooLong: `消息有点长，请控制在 ${LONGEST_MESSAGE} 字以内。`,
  tooFast: "消息发送得有点快，请稍等片刻再试。",
  notAPhoto: "抱歉，无法识别这张照片，请换一张试试。",
  photoTooLarge: "抱歉，照片太大了，请换一张小一些的。",
  tooManyPhotos: "今天可上传的照片已达上限。之前的照片我们已收到，谢谢。",
  notAnAddress: "请输入邮箱地址，例如 name@example.com。",
  noCodes: "暂时无法发送验证码，请在商店登录。",
  tooManyCodes: "验证码请求次数较多，请稍后再试。",
  wrongCode: "验证码不正确，请核对后重试。",
  codeOver: "该验证码已失效，请重新获取。",
  codeMail: (code, minutes) => ({
    subject: "您的客服聊天验证码",
    text: `您的验证码是 ${code}。请在 ${minutes} 分钟内输入，不要告诉任何人。\n\n如果不是您本人操作，请忽略此邮件。`,
  }),
};

export const CHAT_WORDS = { en: english, zh: chinese };
