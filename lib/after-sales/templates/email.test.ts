import { describe, expect, it } from "vitest";
import { conformance } from "@/test/conformance/suite";
import { connect, openConnector } from "@/test/connect";
import { openDemo } from "@/test/harness";
import { openMailServer } from "@/test/providers/mail-server";

conformance("The email template, over SMTP,", async () => {
  const server = await openMailServer();
  return {
    document: server.document,
    secrets: server.secrets,
    action: "send_message",
    args: { email: "ada@example.com", subject: "Your refund", text: "It is on its way." },
    timesDone: () => server.mails.length,
    loseResponse: () => server.failNext("data", "drop"),
    throttle: () => server.failNext("recipient", 450),
    expireCredential: () => Object.assign(server.account, { password: "another" }),
    failQuietly: () => server.failNext("data", 554),
  };
});

it("alerts the staff's address, with the link", async () => {
  const server = await openMailServer();
  const { connector } = await openConnector(server.document, server.secrets);
  const alerts = connector.tool("notify_staff");
  await alerts.send({ subject: "Approve", text: "It waits.", url: "https://example.com/1" }, "cs_1", 20_000);
  await alerts.send({ text: "It still waits." }, "cs_2", 20_000);
  expect(server.mails).toMatchObject([
    {
      to: ["after-sales@example.com"],
      headers: { subject: "Approve" },
      text: "It waits.\n\nhttps://example.com/1",
    },
    { headers: { subject: "Countersign needs your attention" }, text: "It still waits." },
  ]);
});

it("writes to the admins' own address about what is for them, where they have one", async () => {
  const server = await openMailServer();
  for (const admin_address of ["", "admins@example.com"]) {
    Object.assign(server.document.parameters.values, { admin_address });
    const { connector } = await openConnector(server.document, server.secrets);
    await connector.tool("notify_staff").send({ text: "Escalated", for_admins: true }, "cs_1", 20_000);
  }
  expect(server.mails.map(({ to }) => to)).toEqual([["after-sales@example.com"], ["admins@example.com"]]);
});

describe("a refund", () => {
  async function openShopWithMail() {
    const t = await openDemo({ worker: false });
    const server = await openMailServer();
    await connect(t, "mail", server.document, server.secrets);
    await t.startWorker();
    const order = await t.order([1999]);
    const toCustomer = () => server.mails.filter(({ to }) => to.includes(order.customer.email));
    return { t, server, order, toCustomer };
  }

  it("is told to the customer by mail, at the address that the shop has for them", async () => {
    const { t, order, toCustomer } = await openShopWithMail();
    await t.untilStatus(await t.ask({ order_id: order.id }), "SUCCEEDED");
    expect(await t.paid()).toEqual([1999]);
    expect(toCustomer()).toMatchObject([{ text: expect.stringMatching(/^USD.19\.99 has been refunded/) }]);
    expect(await t.notices()).toEqual([]);
  });

  it("goes to a person, and is not told twice, when the server's acknowledgement is lost", async () => {
    const { t, server, order, toCustomer } = await openShopWithMail();
    server.failNext("data", "drop");
    const id = await t.ask({ order_id: order.id });
    await t.hurryUntil(id, "NEEDS_HUMAN");
    expect((await t.getRun(id)).effects).toMatchObject([
      { status: "SUCCEEDED", amount: 1999 },
      { tool: "notify_customer", status: "UNKNOWN" },
    ]);
    expect(await t.paid()).toEqual([1999]);
    expect(toCustomer()).toHaveLength(1);
  });
});
