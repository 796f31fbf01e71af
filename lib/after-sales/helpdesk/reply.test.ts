import { describe, expect, it } from "vitest";
import { eventually } from "@/test/harness";
import { ADMIN } from "@/test/providers/zendesk";
import { ADA, openDesk } from "@/test/providers/zendesk-desk";
import { WORDING } from "../wording";

const { en } = WORDING;
const ASKING = "Please refund my order.";
const REFUNDED = expect.stringMatching(/^Refunded/);

describe("a ticket that names no order", () => {
  it("is asked, and is answered only by its requester", async () => {
    const t = await openDesk();
    const [other, meant] = [await t.order([1000]), await t.order([3000])];
    const ticket = await t.write(ADA, ASKING);
    await t.reply(ticket, ADMIN, `Is it order ${other.id}?`);
    await t.reply(ticket, "copied@example.com", other.id);
    await t.reply(ticket, ADA, other.id, { isPublic: false });
    await t.reply(ticket, ADA, `Out of office. Re: ${other.id}`, { flags: [4] });
    expect(await t.app.db.signal.count()).toBe(0);

    await t.reply(ticket, ADA, `It is ${meant.id.slice(1)}`);
    await t.untilRefund("SUCCEEDED");
    expect(await t.shop.paidOut()).toMatchObject([{ order_id: meant.id, amount: 3000 }]);
    expect(t.zendesk.written(ticket)).toEqual([en.askOnTicket, REFUNDED]);
    expect(await t.notices()).toEqual([]);
  });

  it("takes a reply that comes before the run is ready for it", async () => {
    const t = await openDesk();
    const order = await t.order([3000]);
    const release = t.zendesk.holdUpdates();
    const ticket = t.zendesk.openTicket(ADA, ASKING);
    await t.deliver(t.zendesk.delivery(ticket));
    await eventually(async () => expect(await t.runsOf("refund")).toMatchObject([{ step: "ask_for_order" }]));
    t.zendesk.comment(ticket, ADA, order.id);
    await t.deliver(t.zendesk.delivery(ticket));
    await eventually(async () => expect((await t.runsOf("ticket"))[1].progress.pauses).toBeGreaterThan(0));

    release();
    await t.untilRefund("SUCCEEDED");
    expect(await t.paid()).toEqual([3000]);
  });

  it("is asked once more after replies that name none or two, and goes on waiting", async () => {
    const t = await openDesk();
    const [first, second] = [await t.order([1000]), await t.order([3000])];
    const ticket = await t.write(ADA, ASKING);
    await t.reply(ticket, ADA, "Where do I find the number?");
    await t.reply(ticket, ADA, `${first.id} or ${second.id}`);
    await t.untilRefund("WAITING_INPUT");
    expect(t.zendesk.written(ticket)).toEqual([en.askOnTicket, en.askOnTicketAgain]);

    await t.reply(ticket, ADA, second.id);
    await t.approve((await t.untilRefund("WAITING_APPROVAL")).id);
    await t.untilRefund("SUCCEEDED");
    expect(await t.paid()).toEqual([3000]);
  });

  it("takes two replies at once as one answer, and shows the approver all their words", async () => {
    const t = await openDesk();
    const order = await t.order([3000]);
    const ticket = await t.write(ADA, ASKING);
    const replies = [order.id, "But I would rather have a new one"];
    for (const reply of replies) t.zendesk.comment(ticket, ADA, reply);
    await Promise.all(replies.map(() => t.deliver(t.zendesk.delivery(ticket))));

    const { id } = await t.untilRefund("WAITING_APPROVAL");
    await t.untilQuiet();
    const approval = await t.pendingApproval(id);
    expect(JSON.parse(approval.proposal).grounds.words.text).toBe([ASKING, ...replies].join("\n"));
    expect(await t.app.db.signal.count()).toBe(1);

    await t.decide(t.staff.lead, approval, { kind: "reject", reason: "A new one is on its way" });
    await t.untilRefund("DECLINED");
    expect(t.zendesk.written(ticket)).toEqual([
      en.askOnTicket,
      expect.stringContaining("A new one is on its way"),
    ]);
    expect(await t.paid()).toEqual([]);
  });

  it("is not answered by another requester, and is declined for another's order", async () => {
    const t = await openDesk();
    const [own, kims] = [await t.order([1000]), await t.order([3000], { customer_id: "kim" })];
    const ticket = await t.write(ADA, ASKING);
    ticket.requester = "kim@example.com";
    await t.reply(ticket, "kim@example.com", own.id);
    expect(await t.app.db.signal.count()).toBe(0);

    ticket.requester = ADA;
    await t.reply(ticket, ADA, kims.id);
    await t.untilRefund("DECLINED");
    expect(t.zendesk.written(ticket)).toEqual([en.askOnTicket, en.noOrderForRequester]);
    expect(await t.paid()).toEqual([]);
  });

  it("takes none of our own comments for a reply, though the requester's account wrote them", async () => {
    const t = await openDesk();
    await t.order([1000]);
    const ticket = await t.write(ADA, ASKING);
    const [asked, question] = ticket.audits.map(({ events }) => events[1]);
    Object.assign(question, {
      author_id: asked.author_id,
      plain_body: `Is it ${(await t.order([500])).id}?`,
    });
    await t.announce(ticket);
    expect(await t.app.db.signal.count()).toBe(0);
    await t.untilRefund("WAITING_INPUT");
  });
});
