import { takes } from "./takes";
import type { Template } from "./template";

const shapes = {
  escaped: `$ ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;")`,
  // Slack finds no mention, link or markup in plain text.
  plain: `(
  $fits := $clip(text, limit) = text;
  {"type": "plain_text", "emoji": false, "text": $fits ? text : $clip(text, limit - 3) & "…"}
)`,
  label: `$plain({"text": $, "limit": 75})`,
  confirm: `{
  "title": $label(verb & " this request?"), "text": $plain({"text": question, "limit": 300}),
  "confirm": $label(verb), "deny": $label("Cancel"), "style": style
}`,
  // An option's value is too short for the reference, so that is the block's id.
  buttons: `{
  "type": "actions", "block_id": ref,
  "elements": [
    {
      "type": "button", "action_id": "approve", "style": "primary", "text": $label("Approve"),
      "confirm": $confirm({"verb": "Approve", "question": approving, "style": "primary"})
    },
    {
      "type": "static_select", "action_id": "reject", "placeholder": $label("Reject, because…"),
      "options": [reasons.{"text": $label(label), "value": id}],
      "confirm": $confirm({"verb": "Reject", "question": rejecting, "style": "danger"})
    }
  ]
}`,
  markup: `{"type": "section", "text": {"type": "mrkdwn", "verbatim": true, "text": $}}`,
  // The key is also a block's id, because Slack posts a message without its metadata where it takes that for invalid.
  blocks: `[
  args.subject ? {"type": "header", "text": $plain({"text": args.subject, "limit": 150})},
  {"type": "section", "block_id": key, "expand": true, "text": $plain({"text": args.text, "limit": 3000})},
  args.mentions ? $markup($join(args.mentions.("<@" & $escaped($) & ">"), " ")),
  args.url ? $markup("<" & $escaped(args.url) & "|Open in Countersign>"),
  $buttons(args.buttons)
]`,
};

// `text` shows only in notifications.
const content = `"channel": $channel, "parse": "none",
  "text": $escaped($clip(args.subject ? args.subject : args.text, 500)),
  "blocks": $blocks({"args": args, "key": key})`;

const alert = `{
  ${content},
  "mrkdwn": false, "unfurl_links": false, "unfurl_media": false,
  "metadata": {"event_type": "countersign_alert", "event_payload": {"key": key}}
}`;

const MESSAGE = { "subject?": "string", text: "string", "url?": "string" } as const;

function post(path: string, body: string) {
  const headers = { "content-type": `"application/json; charset=utf-8"` };
  return { method: "POST", path, headers, body } as const;
}

// A click comes as JSON in a form's field, and a command as the form itself.
const click = `(
  $click := $json(event.payload);
  $action := $click.actions[0];
  {
    "account": $click.user.id, "ref": $action.block_id,
    "verdict": $action.action_id, "reason": $action.selected_option.value
  }
)`;

const failedWith = (...errors: string[]) => `body.error in ${JSON.stringify(errors)}`;

export const SLACK: Template<"http"> = {
  summary: "Alerts staff in a Slack channel, where they can approve and reject.",
  steps: [
    "Create a Slack app for your workspace, and give its bot the scopes chat:write and channels:history.",
    "For a private channel, add groups:history too.",
    "Under Interactivity & Shortcuts, turn interactivity on, with the webhook address as its Request URL.",
    "Under Slash Commands, create /countersign with the same Request URL. People link their accounts with it.",
    "Install the app with token rotation off. Copy its bot token, and its signing secret from Basic Information.",
    "Invite the bot to the channel.",
  ],
  fields: [
    {
      path: ["parameters", "values", "channel"],
      label: "Channel ID",
      help: "At the foot of the channel's details, such as C0123456789. Its name will not do.",
    },
  ],
  secrets: {
    bot_token: { label: "Bot token", help: "Starts with xoxb-." },
    signing_secret: { label: "Signing secret", help: "Without it, alerts have no buttons.", optional: true },
  },
  scopes: ["chat:write", "channels:history"],
  testedAgainst: "a mock of Slack's Web API, and not the live service",
  document: {
    title: "Slack",
    template: "slack",
    protocol: {
      type: "http",
      url: "https://slack.com/api",
      webhooks: {
        secret: { secret: "signing_secret" },
        signature: {
          type: "hmac_sha256",
          given: `$match(headers."x-slack-signature", /^v0=(.+)$/).groups[0]`,
          timestamp: `headers."x-slack-request-timestamp"`,
          signs: "v0:{timestamp}:{body}",
          encoding: "hex",
        },
        id: "event.payload ? $json(event.payload).trigger_id : event.trigger_id",
      },
    },
    identity: { type: "bearer", token: { secret: "bot_token" } },
    parameters: { values: { channel: "C0123456789", lookup_days: 7, command: "/countersign" } },
    mapping: {
      shapes,
      rules: [
        { when: failedWith("ratelimited", "rate_limited"), means: "rate_limited" },
        {
          when: failedWith(
            "invalid_auth",
            "not_authed",
            "token_expired",
            "token_revoked",
            "account_inactive",
            "missing_scope",
            "not_allowed_token_type",
          ),
          means: "unauthorized",
        },
        // Part of the call may have been carried out.
        {
          when: failedWith("internal_error", "fatal_error", "service_unavailable", "request_timeout"),
          means: "faulted",
        },
        { when: "status = 200 and body.ok = false", means: "rejected" },
        { when: "status = 200 and $not(body.ok = true)", means: "unknown" },
      ],
      error: "body.error",
      health: {
        request: { method: "POST", path: "/auth.test" },
        scopes: `[$split(headers."x-oauth-scopes", ",").$trim($)]`,
      },
      operations: {
        notify_staff: {
          kind: "action",
          risk: "low",
          description: "Posts to the staff's channel. Use it when something waits for a person.",
          input: takes({ ...MESSAGE, "buttons?": "object", "mentions?": "array" }),
          request: post("/chat.postMessage", alert),
          result: `{"provider_ref": body.ts}`,
          lookup: {
            request: {
              method: "GET",
              path: "/conversations.history",
              query: `{
  "channel": $channel, "include_all_metadata": true, "limit": 200, "cursor": cursor,
  "oldest": $floor($millis() / 1000) - $lookup_days * 86400
}`,
            },
            records: "body.messages",
            next: `body.response_metadata.next_cursor[$ != ""]`,
            key: `[metadata.event_payload.key, blocks[type = "section"].block_id][0]`,
            result: `{"provider_ref": ts}`,
          },
        },
        update_alert: {
          kind: "action",
          risk: "low",
          description: "Rewrites an alert without its buttons. Use it once its request is settled.",
          input: takes({ ...MESSAGE, alert_ref: "string" }),
          request: post("/chat.update", `{\n  ${content},\n  "ts": args.alert_ref\n}`),
          // The same update twice leaves the same message.
          idempotency: { window_ms: 86_400_000 },
          result: `{"provider_ref": body.ts}`,
          lookup: {
            request: {
              method: "GET",
              path: "/conversations.history",
              query: `{"channel": $channel, "latest": args.alert_ref, "inclusive": true, "limit": 1}`,
            },
            records: "body.messages",
            key: `(blocks[type = "section"].block_id)[0]`,
            result: `{"provider_ref": ts}`,
          },
        },
        answer_staff: {
          kind: "action",
          risk: "low",
          description: "Shows a message in the channel to one person. Use it to answer a click or a command.",
          input: takes({ ...MESSAGE, account: "string" }),
          request: post("/chat.postEphemeral", `{\n  ${content},\n  "user": args.account\n}`),
          result: `{"provider_ref": body.message_ts}`,
        },
      },
      events: [
        { when: `$json(event.payload).type = "block_actions"`, means: "button", result: click },
        {
          when: "event.command = $command",
          means: "command",
          result: `{"account": event.user_id, "name": "@" & event.user_name, "text": event.text}`,
        },
      ],
    },
  },
};
