import { z } from "zod";
import { SLACK } from "@/lib/after-sales/templates/slack";
import { pointedAt } from "../connect";
import { jsonServer } from "./json-server";

const CHANNEL = SLACK.document.parameters.values.channel;
/** Slack may give fewer than it was asked for, and gives some apps no more than this. */
const PAGE_SIZE = 15;

const plain = (most: number) =>
  z.strictObject({
    type: z.literal("plain_text"),
    text: z.string().min(1).max(most),
    emoji: z.boolean().optional(),
  });
const Markup = z.strictObject({
  type: z.literal("mrkdwn"),
  text: z.string().min(1).max(3000),
  verbatim: z.boolean().optional(),
});
const Block = z.union([
  z.strictObject({ type: z.literal("header"), text: plain(150) }),
  z.strictObject({
    type: z.literal("section"),
    block_id: z.string().max(255).optional(),
    text: plain(3000).or(Markup),
  }),
]);

const Post = z.strictObject({
  channel: z.string(),
  text: z.string().max(40_000),
  blocks: z.array(Block).max(50),
  mrkdwn: z.boolean().optional(),
  parse: z.enum(["none", "full"]).optional(),
  unfurl_links: z.boolean().optional(),
  unfurl_media: z.boolean().optional(),
  metadata: z.strictObject({ event_type: z.string().regex(/^\w+$/), event_payload: z.looseObject({}) }),
});

const History = z.strictObject({
  channel: z.string(),
  cursor: z
    .string()
    .regex(/^before:\d+$/)
    .optional(),
  include_all_metadata: z.stringbool().default(false),
  limit: z.coerce.number().min(1).max(999).default(100),
  oldest: z.coerce.number().default(0),
});

/** Slack's Web API for one bot in one channel. It refuses any argument that it does not know. */
export async function openSlack() {
  const bot = { token: "xoxb-the-bot-token", scopes: "chat:write,channels:history", keepsMetadata: true };
  const messages = [];
  const add = (message: object) => {
    const ts = `${Math.floor(Date.now() / 1000)}.${String(messages.length).padStart(6, "0")}`;
    messages.push({ ...message, ts });
    return ts;
  };

  function post({ metadata, ...message }: z.infer<typeof Post>) {
    return { ts: add({ ...message, metadata: bot.keepsMetadata ? metadata : undefined }) };
  }

  function history({ cursor, include_all_metadata, limit, oldest }: z.infer<typeof History>) {
    const recent = messages.filter(({ ts }) => Number(ts) > oldest);
    const end = cursor ? Number(cursor.split(":")[1]) : recent.length;
    const start = Math.max(0, end - Math.min(limit, PAGE_SIZE));
    const shown = ({ ts, text, blocks, metadata }) => {
      const visible = include_all_metadata ? metadata : metadata && { event_type: metadata.event_type };
      return { type: "message", ts, text, blocks, metadata: visible };
    };
    return {
      messages: recent.slice(start, end).reverse().map(shown),
      has_more: start > 0,
      response_metadata: { next_cursor: start > 0 ? `before:${start}` : "" },
    };
  }

  const methods = {
    "POST /api/auth.test": { input: z.strictObject({}), run: () => ({ team: "Shop" }) },
    "POST /api/chat.postMessage": { input: Post, run: post },
    "GET /api/conversations.history": { input: History, run: history },
  };

  const server = await jsonServer(({ method, url, headers, body }) => {
    const refuse = (error: string) => ({ body: { ok: false, error } });
    const called = methods[`${method} ${url.pathname}`];
    if (!called) return refuse("unknown_method");
    if (headers.authorization !== `Bearer ${bot.token}`) return refuse("invalid_auth");
    if (body && headers["content-type"] !== "application/json; charset=utf-8")
      return refuse("invalid_charset");
    const { data } = called.input.safeParse(body ? JSON.parse(body) : Object.fromEntries(url.searchParams));
    if (!data) return refuse("invalid_arguments");
    if ("channel" in data && data.channel !== CHANNEL) return refuse("channel_not_found");
    return { headers: { "x-oauth-scopes": bot.scopes }, body: { ok: true, ...called.run(data) } };
  });

  return {
    ...server,
    document: pointedAt(SLACK.document, `${server.url}/api`),
    secrets: { bot_token: bot.token },
    bot,
    /** The bot's own. */
    posts: () => messages.filter(({ blocks }) => blocks),
    chatter() {
      for (let count = 0; count <= PAGE_SIZE; count += 1) add({ text: "Lunch?" });
    },
  };
}
