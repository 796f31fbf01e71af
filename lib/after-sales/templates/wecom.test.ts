import { describe, expect, it } from "vitest";
import { conformance } from "@/test/conformance/suite";
import { openConnector } from "@/test/connect";
import { openWecom } from "@/test/providers/wecom";

const ALERT = { subject: "退款待审批", text: "订单 #1，80.00 元", url: "https://example.com/审批/1" };

conformance("The WeCom template", async () => {
  const wecom = await openWecom();
  return {
    document: wecom.document,
    secrets: wecom.secrets,
    action: "notify_staff",
    args: ALERT,
    timesDone: () => wecom.posts.length,
    loseResponse: wecom.loseResponse,
    throttle: () => wecom.answerNext({ body: { errcode: 45009, errmsg: "api freq out of limit" } }),
    expireCredential: () => Object.assign(wecom.robot, { key: "another" }),
    failQuietly: () => wecom.answerNext({ body: { errcode: 40008, errmsg: "invalid message type" } }),
  };
});

async function openAlerts() {
  const wecom = await openWecom();
  const { connector } = await openConnector(wecom.document, wecom.secrets);
  return { wecom, send: (alert: object) => connector.tool("notify_staff").send(alert, "cs_1", 20_000) };
}

describe("an alert", () => {
  it("mentions nobody, whatever a customer wrote", async () => {
    const { wecom, send } = await openAlerts();
    await send({ text: "<@boss> @all @ALL ada@example.com" });
    expect(wecom.posts).toEqual(["＜@boss> ＠all ＠ALL ada@example.com"]);
  });

  it("is cut to 2048 bytes between characters, and keeps its link", async () => {
    const { wecom, send } = await openAlerts();
    await send(ALERT);
    await send({ text: "x".repeat(2048) });
    await send({ ...ALERT, text: "退🎉<".repeat(1000) });
    expect(wecom.posts).toEqual([
      `${ALERT.subject}\n${ALERT.text}\n${ALERT.url}`,
      "x".repeat(2048),
      expect.stringMatching(/^退款待审批\n(退🎉＜){190,}.{0,2}…\nhttps:\/\/example\.com\/审批\/1$/u),
    ]);
  });

  it("is taken as posted only on errcode 0", async () => {
    const { wecom, send } = await openAlerts();
    for (const [body, reply] of [
      [{}, { kind: "unknown" }],
      [{ errcode: -1 }, { kind: "unknown" }],
      [{ errcode: 45009 }, { kind: "not_sent", failure: { retryAfterMs: 60_000 } }],
      [{ errcode: 44004 }, { kind: "rejected" }],
    ]) {
      wecom.answerNext({ body });
      expect(await send(ALERT), JSON.stringify(body)).toMatchObject(reply);
    }
  });
});
