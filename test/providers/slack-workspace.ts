import { createHmac, randomUUID } from "node:crypto";
import { z } from "zod";
import type { Answer, Asked } from "./json-listener";
import { Blocks } from "./slack-blocks";

/** Slack may give fewer than it was asked for, and gives some apps no more than this. */
const PAGE_SIZE = 15;

const Content = z.strictObject({
  channel: z.string(),
  text: z.string().max(4000),
  blocks: Blocks,
  parse: z.enum(["none", "full"]).optional(),
});
const Post = Content.extend({
  mrkdwn: z.boolean().optional(),
  unfurl_links: z.boolean().optional(),
  unfurl_media: z.boolean().optional(),
  metadata: z.strictObject({ event_type: z.string().regex(/^\w+$/), event_payload: z.looseObject({}) }),
});
const Update = Content.extend({ ts: z.string() });
const Ephemeral = Content.extend({ user: z.string().regex(/^[UW][A-Z\d]+$/) });

const History = z.strictObject({
  channel: z.string(),
  cursor: z
    .string()
    .regex(/^before:\d+$/)
    .optional(),
  include_all_metadata: z.stringbool().default(false),
  inclusive: z.stringbool().default(false),
  limit: z.coerce.number().min(1).max(999).default(100),
  latest: z.string().default("9"),
  oldest: z.coerce.number().default(0),
});

type Signing = { secret?: string; atMs?: number };

/** One bot in one channel: the Web API, which refuses any argument that it does not know, and what people do there. */
export function slackWorkspace(channel: string) {
  const bot = { token: "xoxb-the-bot-token", scopes: "chat:write,channels:history", keepsMetadata: true };
  const signingSecret = "8f742231b10e8888abcd99yyyzzz85a5";
  const messages = [];
  const whispers = [];
  const nextTs = () =>
    `${Math.floor(Date.now() / 1000)}.${String(messages.length + whispers.length).padStart(6, "0")}`;
  const add = (list: object[], message: object) => {
    const ts = nextTs();
    list.push({ ...message, ts });
    return ts;
  };

  function post({ metadata, ...message }: z.infer<typeof Post>) {
    return { ts: add(messages, { ...message, metadata: bot.keepsMetadata ? metadata : undefined }) };
  }

  function update({ ts, text, blocks }: z.infer<typeof Update>) {
    const message = messages.find((each) => each.ts === ts);
    if (!message) return { ok: false, error: "message_not_found" };
    Object.assign(message, { text, blocks });
    return { ts };
  }

  function history({
    cursor,
    include_all_metadata,
    inclusive,
    limit,
    latest,
    oldest,
  }: z.infer<typeof History>) {
    const recent = messages.filter(
      ({ ts }) => Number(ts) > oldest && (inclusive ? ts <= latest : ts < latest),
    );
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
    "POST /api/chat.update": { input: Update, run: update },
    "POST /api/chat.postEphemeral": {
      input: Ephemeral,
      run: (sent) => ({ message_ts: add(whispers, sent) }),
    },
    "GET /api/conversations.history": { input: History, run: history },
  };

  function handle({ method, url, headers, body }: Asked): Answer {
    const refuse = (error: string) => ({ body: { ok: false, error } });
    const called = methods[`${method} ${url.pathname}`];
    if (!called) return refuse("unknown_method");
    if (headers.authorization !== `Bearer ${bot.token}`) return refuse("invalid_auth");
    if (body && headers["content-type"] !== "application/json; charset=utf-8")
      return refuse("invalid_charset");
    const { data } = called.input.safeParse(body ? JSON.parse(body) : Object.fromEntries(url.searchParams));
    if (!data) return refuse("invalid_arguments");
    if ("channel" in data && data.channel !== channel) return refuse("channel_not_found");
    return { headers: { "x-oauth-scopes": bot.scopes }, body: { ok: true, ...called.run(data) } };
  }

  /** A form as Slack posts it to the request URL. */
  function signed(
    fields: Record<string, string>,
    { secret = signingSecret, atMs = Date.now() }: Signing = {},
  ) {
    const body = new URLSearchParams(fields).toString();
    const timestamp = String(Math.floor(atMs / 1000));
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
    };
    return { body, headers };
  }

  /** Presses the message's button, or picks the option with this label from its menu. */
  function click(user: string, message, label: string, signing?: Signing) {
    const { block_id, elements } = message.blocks.find(({ type }) => type === "actions");
    const isLabelled = ({ text }) => text?.text === label;
    const { type, action_id, text, options } = elements.find((each) =>
      (each.options ?? [each]).some(isLabelled),
    );
    const chosen = options ? { selected_option: options.find(isLabelled) } : { text };
    const payload = {
      type: "block_actions",
      user: { id: user, username: user.toLowerCase(), team_id: "T0SHOP" },
      team: { id: "T0SHOP", domain: "shop" },
      api_app_id: "A0APP",
      container: { type: "message", message_ts: message.ts, channel_id: channel, is_ephemeral: false },
      channel: { id: channel, name: "refunds" },
      trigger_id: randomUUID(),
      message: { type: "message", ts: message.ts, text: message.text, blocks: message.blocks },
      actions: [{ type, action_id, block_id, action_ts: nextTs(), ...chosen }],
    };
    return signed({ payload: JSON.stringify(payload) }, signing);
  }

  function type(user: string, line: string, signing?: Signing) {
    const [command, ...words] = line.split(" ");
    const sender = { team_id: "T0SHOP", channel_id: channel, user_id: user, user_name: user.toLowerCase() };
    return signed({ ...sender, command, text: words.join(" "), trigger_id: randomUUID() }, signing);
  }

  return {
    handle,
    click,
    type,
    secrets: { bot_token: bot.token, signing_secret: signingSecret },
    bot,
    /** The bot's own. */
    posts: () => messages.filter(({ blocks }) => blocks),
    /** What only this person has been shown. */
    shownTo: (user: string) => whispers.filter((whisper) => whisper.user === user).map(wordsOf),
    chatter() {
      for (let count = 0; count <= PAGE_SIZE; count += 1) add(messages, { text: "Lunch?" });
    },
  };
}

/** All the text of a message's blocks. */
export function wordsOf({ blocks }): string {
  return blocks.flatMap(({ text }) => text?.text ?? []).join("\n");
}

export function hasButtons({ blocks }): boolean {
  return blocks.some(({ type }) => type === "actions");
}
