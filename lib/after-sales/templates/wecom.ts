import { takes } from "./takes";
import type { Template } from "./template";

// WeCom has no way to escape a mention, so the marks that begin one become their full-width twins.
// The words are cut to leave the link whole within 2048 bytes. Its escaped length is at least its bytes.
const message = String.raw`(
  $words := $join([args.subject, args.text], "\n") ~> $replace("<", "＜") ~> $replace(/@(?=all)/i, "＠");
  $link := args.url ? "\n" & args.url : "";
  $room := 2048 - $length($encodeUrl($link));
  $shown := $clip($words, $room) = $words ? $words : $clip($words, $room - 3) & "…";
  {"msgtype": "text", "text": {"content": $shown & $link}}
)`;

export const WECOM: Template<"http"> = {
  summary: "Alerts staff in a WeCom (企业微信) group.",
  steps: [
    "In the group's settings, add a robot (群机器人, also called 消息推送).",
    "From its webhook address, copy what follows key=.",
  ],
  fields: [],
  secrets: { webhook_key: { label: "Webhook key", help: "Only the key, and not the whole address." } },
  scopes: [],
  testedAgainst: "a mock of WeCom's group robot, and not the live service",
  document: {
    title: "WeCom",
    template: "wecom",
    protocol: { type: "http", url: "https://qyapi.weixin.qq.com/cgi-bin/webhook" },
    identity: { type: "api_key", key: { secret: "webhook_key" }, placement: { in: "query", name: "key" } },
    // A robot can only post, so there is neither a health check nor a lookup.
    mapping: {
      rules: [
        // It may post 20 messages a minute.
        { when: "body.errcode = 45009", means: "rate_limited", wait_ms: "60000" },
        { when: "body.errcode = 45033", means: "rate_limited" },
        { when: "body.errcode = 93000", means: "unauthorized" },
        // "The system is busy" does not say that nothing was posted.
        { when: "body.errcode = -1", means: "faulted" },
        { when: "status = 200 and body.errcode != 0", means: "rejected" },
        { when: "status = 200 and $not(body.errcode = 0)", means: "unknown" },
      ],
      error: "body.errmsg",
      operations: {
        notify_staff: {
          kind: "action",
          risk: "low",
          description: "Posts to the staff's group. Use it when something waits for a person.",
          input: takes({ "subject?": "string", text: "string", "url?": "string" }),
          request: { method: "POST", path: "/send", body: message },
          undo: { kind: "irreversible" },
          // It gives a message no id.
          result: `{"provider_ref": key}`,
        },
      },
    },
  },
};
