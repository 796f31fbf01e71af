import { describe, expect, it } from "vitest";
import { localhostCertificate, trust } from "@/test/certificate";
import { conformance } from "@/test/conformance/suite";
import { openConnector } from "@/test/connect";
import { openCreditSocket } from "@/test/providers/credit-socket";

conformance("WebSocket", async () => {
  const provider = await openCreditSocket();
  return {
    ...provider,
    loseResponse: () => provider.failNext({ message: "drop" }),
    throttle: () => provider.failNext({ handshake: 429 }),
    failQuietly: () => provider.failNext({ message: "refuse" }),
  };
});

async function senderTo(provider, protocol = {}) {
  const document = { ...provider.document, protocol: { ...provider.document.protocol, ...protocol } };
  const { connector } = await openConnector(document, provider.secrets);
  return (key = "cs_1", withinMs = 20_000) =>
    connector.tool(provider.action).send(provider.args, key, withinMs);
}

describe("a message", () => {
  it("gets its own answer from among other frames", async () => {
    const provider = await openCreditSocket();
    const send = await senderTo(provider);
    expect(await send()).toMatchObject({ kind: "accepted", receipt: { providerRef: "credit_1" } });
    expect(provider.handshakes).toMatchObject([{ url: "/credits", headers: { "x-version": "2" } }]);
  });

  it("is known not to have been done where the handshake fails, and follows no redirect", async () => {
    const provider = await openCreditSocket();
    const send = await senderTo(provider);
    for (const [handshake, kind, failure] of [
      [401, "rejected", { code: "unauthorized" }],
      [429, "not_sent", { code: "rate_limited", retryAfterMs: 7000 }],
      [503, "not_sent", { class: "TRANSIENT" }],
      [404, "not_sent", { code: "handshake_refused" }],
      [307, "not_sent", { code: "handshake_refused" }],
      ["hang", "not_sent", { code: "timeout" }],
    ]) {
      provider.failNext({ handshake });
      expect(await send("cs_1", handshake === "hang" ? 2000 : 20_000)).toMatchObject({ kind, failure });
      expect(provider.handshakes.splice(0)).toHaveLength(1);
    }
    expect(provider.timesDone()).toBe(0);
  });

  it("is in doubt once it has left, and goes only once", async () => {
    const provider = await openCreditSocket();
    const send = await senderTo(provider);
    for (const [message, code] of [
      ["close", "connection_lost"],
      ["flood", "reply_too_large"],
      ["hang", "timeout"],
    ]) {
      provider.failNext({ message });
      const reply = await send(message, message === "hang" ? 2000 : 20_000);
      expect(reply).toMatchObject({ kind: "unknown", failure: { code } });
      await expect.poll(provider.connections).toBe(0);
    }
    expect(provider.handshakes).toHaveLength(3);
    expect(provider.timesDone()).toBe(3);
  });

  it("does not leave after its time is up, or for an address without a grant", async () => {
    const provider = await openCreditSocket();
    const late = await senderTo(provider);
    expect(await late("cs_1", 0)).toMatchObject({ kind: "not_sent", failure: { code: "deadline_passed" } });
    const ungranted = await senderTo(provider, { egress: {} });
    expect(await ungranted()).toMatchObject({ kind: "not_sent", failure: { code: "egress_refused" } });
    expect(provider.handshakes).toEqual([]);
  });

  it("goes over TLS only to a server whose certificate is for its name", async () => {
    const refused = { kind: "not_sent", failure: { code: "tls_refused" } };
    const certificate = localhostCertificate();
    const provider = await openCreditSocket(certificate);
    const send = await senderTo(provider);
    expect(await send()).toMatchObject(refused);

    trust(certificate);
    const url = provider.document.protocol.url.replace("localhost", "127.0.0.1");
    expect(await (await senderTo(provider, { url }))()).toMatchObject(refused);
    expect(provider.handshakes).toEqual([]);
    expect(await send()).toMatchObject({ kind: "accepted" });
  });
});
