import { describe, expect, it } from "vitest";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { connect } from "@/test/connect";
import { ADMIN, openZendesk } from "@/test/providers/zendesk";
import { ADA, openDesk } from "@/test/providers/zendesk-desk";
import { WORDING } from "../wording";

const { en } = WORDING;
const THIRTY = "USD\u00a030.00";

describe("a ticket that names its order", () => {
  it("is refunded once and answered once, however its deliveries repeat and whatever comes after", async () => {
    const t = await openDesk({ worker: false });
    const order = await t.order([3000]);
    const ticket = t.zendesk.openTicket("Ada@Example.com", `Please refund order ${order.id}`);
    const [first, second] = [t.zendesk.delivery(ticket), t.zendesk.delivery(ticket)];
    await Promise.all([second, first, first].map((delivery) => t.deliver(delivery)));
    await t.deliver(first);
    expect(await t.runsOf("ticket")).toHaveLength(2);
    expect(t.zendesk.calls).toEqual([]);

    t.zendesk.fail("drop");
    await Promise.all([t.startWorker(), t.startWorker()]);
    await t.untilRefund("SUCCEEDED");
    await t.reply(ticket, "Ada@Example.com", "Thanks!");
    await t.reply(ticket, "Ada@Example.com", `Please refund order ${(await t.order([500])).id}`);

    expect(await t.runsOf("refund")).toMatchObject([{ customerId: "ada", startedBy: "connector:desk" }]);
    expect(await t.paid()).toEqual([3000]);
    expect(t.zendesk.written(ticket)).toEqual([`Refunded (${order.id})\n\n${en.arrived(THIRTY)}`]);
    expect(await t.notices()).toEqual([]);
  });

  it("gets the same one comment if the order is another's or nobody's, or the requester unknown", async () => {
    const t = await openDesk();
    const order = await t.order([3000]);
    // The shop gives the last two one address.
    for (const customer_id of ["kim", "two.of", "two_of"]) await t.order([100], { customer_id });
    const asking = `Please refund order ${order.id}`;
    const tickets = [
      await t.write("kim@example.com", asking),
      await t.write(ADA, "Please refund order #99999"),
      await t.write("stranger@example.com", asking),
      await t.write("\u212Aim@example.com", "Please refund my order"),
      await t.write("two_of@example.com", "Please refund my order"),
      await t.write("A caller", asking),
    ];
    for (const ticket of tickets) {
      await t.reply(ticket, ticket.requester, asking);
      expect(t.zendesk.written(ticket)).toEqual([en.noOrderForRequester]);
    }
    expect(await t.runsOf("refund")).toMatchObject([{ status: "DECLINED" }, { status: "DECLINED" }]);
    expect(await t.paid()).toEqual([]);
  });

  it("is left to a person unless the requester plainly asks for a refund", async () => {
    const t = await openDesk();
    const cases = [
      ["Order ID arrived broken", {}],
      ["Where is my order ID?", {}],
      ["", { subject: "Order ID" }],
      ["Please refund order ID", { flags: [21] }],
      [`Please refund order ID${" ".repeat(10_000)}or rather do not`, {}],
    ];
    for (const [words, { subject, flags }] of cases) {
      const { id } = await t.order([500]);
      await t.write(ADA, words.replace("ID", id), { subject: subject?.replace("ID", id), flags });
    }
    const approvals = await t.app.db.approval.findMany({ where: { status: "PENDING" } });
    expect(approvals.map(({ rule }) => rule)).toEqual(cases.map(() => "unclear_request"));
    expect(await t.paid()).toEqual([]);
  });
});

describe("what starts nothing", () => {
  it("is a ticket that is untagged, closed, gone or a follow-up, or has no words of the requester's", async () => {
    const t = await openDesk();
    const asking = `Please refund order ${(await t.order([3000])).id}`;
    await t.write(ADA, asking, { tags: [] });
    await t.write(ADA, asking, { status: "closed" });
    await t.write(ADA, asking, { via: { source: { rel: "follow_up" } } });
    await t.write(ADA, asking, { flags: [4] });
    await t.write(ADMIN, asking, { requester: ADA });
    await t.announce({ id: 999 });
    expect(await t.app.db.run.findMany()).toMatchObject(
      Array(6).fill({ workflow: "ticket", status: "SUCCEEDED" }),
    );
  });

  it("is a delivery that is forged, unreadable, or from a helpdesk without the duty", async () => {
    const t = await openDesk({ worker: false });
    const ticket = t.zendesk.openTicket(ADA, "Please refund my order");
    const forged = { ...t.zendesk.delivery(ticket), body: '{"ticket_id": "2"}' };
    await expect(t.deliver(forged)).rejects.toMatchObject({ code: "unauthenticated" });
    for (const body of ["not JSON", '{"id": 1}', '{"ticket_id": ""}'])
      await expect(t.deliver(t.zendesk.delivery(ticket, body))).rejects.toThrow(/^ticket_id: /);
    await connect(t, "other", t.zendesk.document, t.zendesk.secrets);
    await expect(t.deliver(t.zendesk.delivery(ticket))).rejects.toMatchObject({ code: "conflict" });
    expect(await t.app.db.run.count()).toBe(0);
  });

  it("is a caller who names a ticket", async () => {
    const t = await openDesk({ worker: false });
    const ticket = { connector: "desk", ticket_id: "1", requester_id: "1", comment_id: "1", doubted: false };
    await expect(t.ask({ ticket })).rejects.toThrow("input.ticket: Unknown field");
  });
});

describe("later news", () => {
  it("corrects the ticket when the refund comes back", async () => {
    const t = await openDesk();
    const ticket = await t.write(ADA, `Please refund order ${(await t.order([3000])).id}`);
    const [{ id }] = await t.shop.paidOut();
    const { event } = (await t.shop.send("POST", `/_refunds/${id}`, { status: "failed", deliver: false }))
      .body;
    await receiveEvent(t.app, { workspace: t.workspaceId, connector: "shop" }, event.body, event.headers);
    await t.untilRefund("FAILED");
    expect(t.zendesk.written(ticket)).toEqual([
      expect.stringContaining(en.arrived(THIRTY)),
      expect.stringContaining(en.reversed(THIRTY)),
    ]);
  });

  it.each([
    ["is closed", (_, ticket) => Object.assign(ticket, { status: "closed" })],
    ["has another requester", (_, ticket) => Object.assign(ticket, { requester: "kim@example.com" })],
    [
      "is at a helpdesk that has lost the duty",
      async (t) => {
        const other = await openZendesk();
        other.openTicket(ADA, "The same number, at another helpdesk");
        await connect(t, "other", other.document, other.secrets);
        await t.stopWorkers();
        await t.startWorker();
      },
    ],
  ])("goes by the shop's message once the ticket %s", async (_, change) => {
    const t = await openDesk();
    const ticket = await t.write(ADA, `Please refund order ${(await t.order([9000])).id}`);
    const { id } = await t.untilRefund("WAITING_APPROVAL");
    await change(t, ticket);
    await t.approve(id);
    await t.untilRefund("SUCCEEDED");
    expect(t.zendesk.written(ticket)).toEqual([]);
    expect(await t.notices()).toMatchObject([{ customer_id: "ada", text: en.arrived("USD\u00a090.00") }]);
  });
});
