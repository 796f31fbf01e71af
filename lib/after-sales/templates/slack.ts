import { takes } from "./takes";
import type { Template } from "./template";

const shapes = {
  escaped: `$ ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;")`,
  // Slack finds no mention, link or markup in plain text.
  plain: `(
  $fits := $clip(text, limit) = text;
  {"type": "plain_text", "emoji": false, "text": $fits ? text : $clip(text, limit - 3) & "…"}
)`,
};

// `text` shows only in notifications. The key is also the block's id, because Slack posts a message
// without its metadata where it takes that for invalid.
const message = `{
  "channel": $channel,
  "text": $escaped($clip(args.subject ? args.subject : args.text, 500)),
  "mrkdwn": false, "parse": "none", "unfurl_links": false, "unfurl_media": false,
  "blocks": [
    args.subject ? {"type": "header", "text": $plain({"text": args.subject, "limit": 150})},
    {"type": "section", "block_id": key, "text": $plain({"text": args.text, "limit": 3000})},
    args.url ? {
      "type": "section",
      "text": {"type": "mrkdwn", "verbatim": true, "text": "<" & $escaped(args.url) & "|Open in Countersign>"}
    }
  ],
  "metadata": {"event_type": "countersign_alert", "event_payload": {"key": key}}
}`;

const failedWith = (...errors: string[]) => `body.error in ${JSON.stringify(errors)}`;

export const SLACK: Template<"http"> = {
  summary: "Alerts staff in a Slack channel.",
  steps: [
    "Create a Slack app for your workspace, and give its bot the scopes chat:write and channels:history.",
    "For a private channel, add groups:history too.",
    "Install the app with token rotation off, and copy its bot token.",
    "Invite the bot to the channel.",
  ],
  fields: [
    {
      path: ["parameters", "values", "channel"],
      label: "Channel ID",
      help: "At the foot of the channel's details, such as C0123456789. Its name will not do.",
    },
  ],
  secrets: { bot_token: { label: "Bot token", help: "Starts with xoxb-." } },
  scopes: ["chat:write", "channels:history"],
  testedAgainst: "a mock of Slack's Web API, and not the live service",
  document: {
    title: "Slack",
    template: "slack",
    protocol: { type: "http", url: "https://slack.com/api" },
    identity: { type: "bearer", token: { secret: "bot_token" } },
    parameters: { values: { channel: "C0123456789", lookup_days: 7 } },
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
          input: takes({ "subject?": "string", text: "string", "url?": "string" }),
          request: {
            method: "POST",
            path: "/chat.postMessage",
            headers: { "content-type": `"application/json; charset=utf-8"` },
            body: message,
          },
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
      },
    },
  },
};
