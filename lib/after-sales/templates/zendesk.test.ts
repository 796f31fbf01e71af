import { expect, it } from "vitest";
import { conformance } from "@/test/conformance/suite";
import { openConnector } from "@/test/connect";
import { ADMIN, openZendesk } from "@/test/providers/zendesk";
import { Comments, Ticket } from "../helpdesk/ticket";

const ADA = "ada@example.com";

conformance("Zendesk", async () => {
  const zendesk = await openZendesk();
  const ticket = zendesk.openTicket(ADA, "Refund, please");
  return {
    document: zendesk.document,
    secrets: zendesk.secrets,
    action: "add_comment",
    args: { ticket_id: String(ticket.id), text: "Refunded", public: true },
    timesDone: () => zendesk.written(ticket).length,
    loseResponse: () => zendesk.fail("drop"),
    throttle: () => zendesk.fail("throttle"),
    expireCredential: zendesk.revokeTokens,
    failQuietly: () => zendesk.fail("quiet"),
    crowd() {
      for (let count = 0; count < 110; count += 1) zendesk.comment(ticket, ADA, "Any news?");
    },
  };
});

async function open() {
  const zendesk = await openZendesk();
  const t = await openConnector(zendesk.document, zendesk.secrets);
  const send = (ticket, text: string) =>
    t.connector.tool("add_comment").send({ ticket_id: String(ticket.id), text, public: true }, "key", 10_000);
  return { ...t, zendesk, send };
}

it("reads who asked, and takes only a tagged ticket that is no follow-up for a request", async () => {
  const { zendesk, read, connector } = await open();
  const ticketOf = async (fields: object, requester = ADA) =>
    Ticket.parse(
      await read("get_ticket", { ticket_id: String(zendesk.openTicket(requester, "Hi", fields).id) }),
    );

  expect(await connector.checkHealth()).toMatchObject({ kind: "ok" });
  expect(await ticketOf({})).toMatchObject({ requester: { email: ADA }, after_sales: true, closed: false });
  expect(await ticketOf({ status: "closed" }, "A caller")).toMatchObject({
    requester: { email: null },
    closed: true,
  });
  for (const fields of [
    { tags: [] },
    { tags: ["countersign_refunded"] },
    { via: { source: { rel: "follow_up" } } },
  ])
    expect(await ticketOf(fields)).toMatchObject({ after_sales: false });
  expect(await read("get_ticket", { ticket_id: "999" })).toMatchObject({ code: "not_found" });
});

it("reads every page of comments, and what Zendesk thinks of each", async () => {
  const { zendesk, read, send } = await open();
  const ticket = zendesk.openTicket(ADA, "One&nbsp;mug");
  const list = async () => Comments.parse(await read("list_comments", { ticket_id: String(ticket.id) }));
  const plain = { public: true, ours: false, automatic: false, doubted: false };
  expect(await list()).toMatchObject([{ ...plain, text: "One mug" }]);

  for (let count = 0; count < 100; count += 1) zendesk.comment(ticket, ADMIN, "", { isPublic: false });
  for (const flags of [[4], [0], [5, 21], [5]]) zendesk.comment(ticket, ADA, "Flagged", { flags });
  await send(ticket, "Refunded");
  expect((await list()).slice(100)).toMatchObject([
    { ...plain, public: false, text: "" },
    { ...plain, automatic: true },
    { ...plain, doubted: true },
    { ...plain, doubted: true },
    plain,
    { ...plain, ours: true },
  ]);
});

it("takes a list that does not say whether it goes on for an error, and not for the whole", async () => {
  const zendesk = await openZendesk();
  const document = structuredClone(zendesk.document);
  document.mapping.operations.add_comment.lookup.request.query = `{"page": {"size": 100}}`;
  const { connector } = await openConnector(document, zendesk.secrets);
  const args = { ticket_id: String(zendesk.openTicket(ADA, "Hi").id), text: "Refunded", public: true };
  expect(await connector.tool("add_comment").lookUp(args, "key")).toMatchObject({
    kind: "failed",
    failure: { code: "reply_unreadable" },
  });
});

it("writes text that stays text", async () => {
  const { zendesk, send } = await open();
  const ticket = zendesk.openTicket(ADA, "Hi");
  const text = '{{ticket.comments}} {{{x}}} {% if a %} <a href="x">b</a> &lt; **c** $1 $&\nNext line';
  await send(ticket, text);
  expect(zendesk.written(ticket).map((shown) => shown.replaceAll("\u2060", ""))).toEqual([text]);
});

it("knows that a closed ticket, a collision and a 429 left no comment", async () => {
  const { zendesk, send } = await open();
  const ticket = zendesk.openTicket(ADA, "Hi");
  zendesk.fail("collide");
  zendesk.fail("throttle");
  expect(await send(ticket, "Refunded")).toMatchObject({ kind: "not_sent", failure: { retryable: true } });
  expect(await send(ticket, "Refunded")).toMatchObject({ kind: "not_sent", failure: { retryAfterMs: 1000 } });
  ticket.status = "closed";
  expect(await send(ticket, "Refunded")).toMatchObject({
    kind: "rejected",
    failure: { message: expect.stringContaining("closed prevents ticket update") },
  });
  expect(zendesk.written(ticket)).toEqual([]);
});

it("makes one ticket of a repeated key, and finds it by its external id once the key is forgotten", async () => {
  const { connector, zendesk } = await open();
  const tool = connector.tool("create_ticket");
  const args = { name: "Ada", email: ADA, subject: "Your chat", text: "Hello" };
  zendesk.fail("drop");
  expect(await tool.send(args, "key", 10_000)).toMatchObject({ kind: "unknown" });
  expect(await tool.send(args, "key", 10_000)).toMatchObject({ receipt: { providerRef: "1" } });
  zendesk.forgetKeys();
  expect(await tool.lookUp(args, "key")).toMatchObject({ value: [{ providerRef: "1" }] });
  expect(await tool.lookUp(args, "another")).toEqual({ kind: "ok", value: [] });
});
