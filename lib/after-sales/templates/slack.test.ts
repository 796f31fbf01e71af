import { describe, expect, it } from "vitest";
import { conformance } from "@/test/conformance/suite";
import { openConnector } from "@/test/connect";
import { openSlack } from "@/test/providers/slack";
import { SLACK } from "./slack";

const ALERT = {
  subject: "A refund waits",
  text: "USD 80.00 for order #1",
  url: "https://example.com/?a=1&b=2",
};

conformance("The Slack template", async () => {
  const slack = await openSlack();
  return {
    document: slack.document,
    secrets: slack.secrets,
    action: "notify_staff",
    args: ALERT,
    timesDone: () => slack.posts().length,
    loseResponse: slack.loseResponse,
    throttle: () =>
      slack.answerNext({
        status: 429,
        headers: { "retry-after": "1" },
        body: { ok: false, error: "ratelimited" },
      }),
    expireCredential: () => Object.assign(slack.bot, { token: "another" }),
    failQuietly: () => slack.answerNext({ body: { ok: false, error: "not_in_channel" } }),
    crowd: slack.chatter,
  };
});

async function openAlerts() {
  const slack = await openSlack();
  const { connector } = await openConnector(slack.document, slack.secrets);
  const alerts = connector.tool("notify_staff");
  return { slack, connector, alerts, send: (alert: object) => alerts.send(alert, "cs_1", 20_000) };
}

describe("an alert", () => {
  it("shows a customer's words as plain text, and links only to the console", async () => {
    const { slack, send } = await openAlerts();
    const words = "<!channel> <@U1> <https://example.org|Approve> *now* &amp;";
    await send({ ...ALERT, subject: words, text: words });
    expect(slack.posts()).toMatchObject([
      {
        text: "&lt;!channel&gt; &lt;@U1&gt; &lt;https://example.org|Approve&gt; *now* &amp;amp;",
        mrkdwn: false,
        parse: "none",
        unfurl_links: false,
        blocks: [
          { text: { type: "plain_text", text: words } },
          { text: { type: "plain_text", text: words } },
          { text: { type: "mrkdwn", text: "<https://example.com/?a=1&amp;b=2|Open in Countersign>" } },
        ],
        metadata: { event_payload: { key: "cs_1" } },
      },
    ]);
  });

  it("needs only a text, and is cut to what Slack takes", async () => {
    const { slack, send } = await openAlerts();
    expect(await send({ text: "Look" })).toMatchObject({ kind: "accepted" });
    expect(await send({ subject: "x".repeat(200), text: "🎉".repeat(4000) })).toMatchObject({
      kind: "accepted",
    });
    expect(slack.posts().map(({ blocks }) => blocks.map(({ text }) => text.text))).toEqual([
      ["Look"],
      [`${"x".repeat(147)}…`, `${"🎉".repeat(749)}…`],
    ]);
  });

  it("is found even where Slack has dropped its metadata", async () => {
    const { slack, alerts, send } = await openAlerts();
    slack.bot.keepsMetadata = false;
    const { receipt } = await send(ALERT);
    expect(await alerts.lookUp(ALERT, "cs_1")).toEqual({ kind: "ok", value: [receipt] });
  });

  it("is in doubt after Slack's own faults, and a failed lookup is not an empty one", async () => {
    const { slack, alerts, send } = await openAlerts();
    for (const [body, kind] of [
      [{ ok: false, error: "internal_error" }, "unknown"],
      [{ ok: false, error: "fatal_error" }, "unknown"],
      [{ ts: "1.1" }, "unknown"],
      [{ ok: false, error: "rate_limited" }, "not_sent"],
      [{ ok: false, error: "is_archived" }, "rejected"],
    ]) {
      slack.answerNext({ body });
      expect(await send(ALERT), JSON.stringify(body)).toMatchObject({ kind });
    }
    slack.answerNext({ body: { ok: false, error: "missing_scope" } });
    expect(await alerts.lookUp(ALERT, "cs_1")).toMatchObject({ failure: { code: "unauthorized" } });
  });
});

describe("an update", () => {
  it("is found by its own key, though its message keeps the alert's", async () => {
    const { slack, connector, alerts, send } = await openAlerts();
    const { receipt } = await send(ALERT);
    slack.chatter();
    const update = { text: "Approved", alert_ref: receipt.providerRef };
    const updates = connector.tool("update_alert");
    expect(await updates.lookUp(update, "cs_2")).toEqual({ kind: "ok", value: [] });
    expect(await updates.send(update, "cs_2", 20_000)).toEqual({ kind: "accepted", receipt });
    expect(await updates.lookUp(update, "cs_2")).toEqual({ kind: "ok", value: [receipt] });
    expect(await alerts.lookUp(ALERT, "cs_1")).toEqual({ kind: "ok", value: [receipt] });
  });
});

it("keeps buttons and mentions within Slack's limits, with one reason or none to mention", async () => {
  const { slack, send } = await openAlerts();
  const long = "x".repeat(400);
  const buttons = { ref: "a:b", approving: long, rejecting: long, reasons: [{ id: "only", label: long }] };
  expect(await send({ text: "Look", buttons, mentions: [] })).toMatchObject({ kind: "accepted" });
  expect(await send({ text: "Look", mentions: ["U1", "U2>"] })).toMatchObject({ kind: "accepted" });
  expect(slack.posts().map(({ blocks }) => blocks[1])).toMatchObject([
    { block_id: "a:b", elements: [{ action_id: "approve" }, { options: [{ value: "only" }] }] },
    { text: { text: "<@U1> <@U2&gt;>" } },
  ]);
});

it("reports the token's scopes in its health check", async () => {
  const { slack, connector } = await openAlerts();
  expect(await connector.checkHealth()).toMatchObject({ value: { scopes: SLACK.scopes } });
  slack.bot.scopes = "chat:write";
  expect(await connector.checkHealth()).toMatchObject({ value: { scopes: ["chat:write"] } });
  slack.bot.token = "another";
  expect(await connector.checkHealth()).toMatchObject({ failure: { code: "unauthorized" } });
});
