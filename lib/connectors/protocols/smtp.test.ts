import { describe, expect, it } from "vitest";
import { localhostCertificate, trust } from "@/test/certificate";
import { openConnector } from "@/test/connect";
import { freePort } from "@/test/free-port";
import { openMailServer } from "@/test/providers/mail-server";

const NOTICE = { email: "ada@example.com", subject: "Your refund", text: "It is on its way." };

async function mailThrough(server, change = (_document) => {}) {
  change(server.document);
  const { connector } = await openConnector(server.document, server.secrets);
  const send = (fields = {}, withinMs = 20_000) =>
    connector.tool("send_message").send({ ...NOTICE, ...fields }, "cs_1", withinMs);
  return { connector, send };
}

describe("a mail", () => {
  it("goes to one recipient, under a Message-ID made from its key", async () => {
    const server = await openMailServer();
    const { send } = await mailThrough(server);
    expect(await send()).toMatchObject({ kind: "accepted", receipt: { providerRef: "<cs_1@example.com>" } });
    expect(server.mails).toMatchObject([
      {
        from: "support@example.com",
        to: ["ada@example.com"],
        headers: { from: "Example Shop <support@example.com>", "message-id": "<cs_1@example.com>" },
        text: NOTICE.text,
      },
    ]);
    await expect.poll(server.connections).toBe(0);
  });

  it("keeps its arguments as data", async () => {
    const server = await openMailServer();
    const { send } = await mailThrough(server);
    for (const subject of ["退款已完成 🎉", "=?UTF-8?B?aGk=?=", "x".repeat(2000)]) {
      await send({ subject });
      expect(server.mails.at(-1).headers.subject).toBe(subject);
      expect(server.mails.at(-1).raw).not.toMatch(/[^\r\n]{999}/);
    }

    await send({ subject: "Hello\r\nBcc: eve@example.com", text: "one\n.\ntwo\r.\rQUIT\r\n..\r\nend" });
    const { to, headers, text, raw } = server.mails.at(-1);
    expect(to).toEqual(["ada@example.com"]);
    expect(headers.subject).toBe("Hello Bcc: eve@example.com");
    expect(headers).not.toHaveProperty("bcc");
    expect(text).toBe("one\n.\ntwo\n.\nQUIT\n..\nend");
    expect(raw).not.toMatch(/\r(?!\n)/);

    for (const email of ["o'brien+shop@example.com", "小明@例子.example", "jo@bücher.example"]) {
      await send({ email, text: "已退款 19.99 元" });
      expect(server.mails.at(-1)).toMatchObject({ to: [email], text: "已退款 19.99 元" });
    }
  });

  it("is not sent to anything but one address", async () => {
    const server = await openMailServer();
    const { send } = await mailThrough(server);
    for (const email of [
      "",
      "ada",
      "ada@example.com, eve@example.com",
      "ada@example.com\r\nRCPT TO:<eve@example.com>",
      "Ada <eve@example.com>",
      "all:eve@example.com;",
    ]) {
      expect(await send({ email })).toMatchObject({ kind: "not_sent", failure: { code: "address_invalid" } });
    }
    expect(server.logins).toEqual([]);
  });

  it("is in doubt only where the data has left and no verdict came", async () => {
    const server = await openMailServer();
    const { send } = await mailThrough(server, ({ parameters }) => {
      parameters.breaker = { failures: 100 };
    });
    for (const [stage, fault, kind, code] of [
      ["greeting", 421, "not_sent", "provider_error"],
      ["greeting", "drop", "not_sent", "unreachable"],
      ["login", 454, "not_sent", "rate_limited"],
      ["login", 535, "rejected", "unauthorized"],
      ["recipient", 450, "not_sent", "rate_limited"],
      ["recipient", 550, "rejected", "provider_rejected"],
      ["recipient", "drop", "not_sent", "unreachable"],
      ["recipient", "hang", "not_sent", "timeout"],
      ["data", 451, "not_sent", "rate_limited"],
      ["data", 554, "rejected", "provider_rejected"],
      ["data", 421, "unknown", "provider_error"],
      ["data", "drop", "unknown", "connection_lost"],
      ["data", "hang", "unknown", "timeout"],
    ]) {
      server.failNext(stage, fault);
      const reply = await send({}, fault === "hang" ? 3000 : 20_000);
      expect(reply, `${stage} ${fault}`).toMatchObject({ kind, failure: { code } });
      await expect.poll(server.connections).toBe(0);
      expect(server.mails.splice(0)).toHaveLength(kind === "unknown" ? 1 : 0);
    }
  });

  it("is not sent where nothing listens, or to an address without a grant", async () => {
    const server = await openMailServer();
    const ungranted = await mailThrough(server, ({ protocol }) => {
      protocol.egress.private = [];
    });
    expect(await ungranted.send()).toMatchObject({ kind: "not_sent", failure: { code: "egress_refused" } });
    expect(server.logins).toEqual([]);

    const url = `smtp://127.0.0.1:${await freePort()}`;
    const closed = await mailThrough(server, ({ protocol }) => {
      Object.assign(protocol, { url, egress: { private: ["127.0.0.1"] } });
    });
    expect(await closed.send()).toMatchObject({ kind: "not_sent", failure: { code: "unreachable" } });
  });
});

describe("a health check", () => {
  it("signs in and sends nothing, and does not repeat the password in any spelling", async () => {
    const server = await openMailServer();
    const { connector } = await mailThrough(server);
    expect(await connector.checkHealth()).toMatchObject({ kind: "ok" });
    expect(server.logins).toHaveLength(1);
    expect(server.mails).toEqual([]);

    const { username, password } = server.account;
    server.failNext("login", 535, `No: ${password} ${btoa(`\0${username}\0${password}`)}`);
    expect((await connector.checkHealth()).failure.message).toMatch(/No: \[secret\] \[secret\]$/);
  });
});

describe("TLS", () => {
  const refused = { kind: "not_sent", failure: { code: "tls_refused" } };

  it.each([false, true])("is verified against the server's name (from the start: %s)", async (secure) => {
    const certificate = localhostCertificate();
    const server = await openMailServer({ ...certificate, secure });
    const { send } = await mailThrough(server);
    expect(await send()).toMatchObject(refused);

    trust(certificate);
    const byAddress = await mailThrough(server, ({ protocol }) => {
      protocol.url = protocol.url.replace("localhost", "127.0.0.1");
    });
    expect(await byAddress.send()).toMatchObject(refused);
    expect(await send()).toMatchObject({ kind: "accepted" });
    expect(server.logins).toEqual([{ secure: true }]);

    server.failNext("data", "hang");
    expect(await send({}, 3000)).toMatchObject({ kind: "unknown", failure: { code: "timeout" } });
    await expect.poll(server.connections).toBe(0);
  });

  it("is required unless it is switched off", async () => {
    const server = await openMailServer();
    const { send } = await mailThrough(server, ({ protocol }) => {
      protocol.tls = undefined;
    });
    expect(await send()).toMatchObject(refused);
    expect(server.logins).toEqual([]);
  });

  it("does not hide a reply from the cap", async () => {
    const certificate = localhostCertificate();
    trust(certificate);
    const server = await openMailServer(certificate);
    const { send } = await mailThrough(server, ({ parameters }) => {
      parameters.max_reply_bytes = 10_000;
    });
    server.failNext("recipient", 550, "x".repeat(20_000));
    expect(await send()).toMatchObject({ kind: "not_sent", failure: { code: "reply_too_large" } });
  });
});
