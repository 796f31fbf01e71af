import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { eventually, openDemo } from "@/test/harness";
import { countWaiting } from "../accounts/workspace";
import { askForPerson } from "../chat/ask-for-person";
import { viewChat } from "../chat/view";
import { actInConversation, previewInConversation } from "./act";
import { getConversation } from "./detail";
import { moveConversation } from "./handle";
import { listConversations } from "./list";
import { readCustomerOrders, readVariants } from "./orders";
import { openTicket } from "./ticket";
import { showTyping, writeMessage } from "./write";

async function openInbox(worker = false) {
  const t = await openDemo({ worker, env: { COUNTERSIGN_URL: "https://desk.example" } });
  const ada = { kind: "customer", workspaceId: t.workspaceId, id: "ada", name: "Ada Byron" };
  await askForPerson(t.app, ada, { locale: "en" });
  const { id } = await t.app.conversations.find(t.workspaceId, "ada");
  const as = (service, input = {}, who = t.staff.agent) => service(t.app, who, { id, ...input });
  return {
    ...t,
    id,
    ada,
    as,
    write: (kind, text, who = undefined, key = randomUUID()) => as(writeMessage, { kind, text, key }, who),
    seen: () => viewChat(t.app, ada, "en"),
  };
}

it("refuses every service to finance and auditors, and hides other workspaces' conversations", async () => {
  const t = await openInbox();
  const services = [
    getConversation,
    moveConversation,
    writeMessage,
    showTyping,
    readCustomerOrders,
    readVariants,
    previewInConversation,
    actInConversation,
    openTicket,
  ];
  for (const who of [t.staff.finance, t.staff.auditor]) {
    for (const service of [listConversations, ...services])
      await expect(t.as(service, {}, who)).rejects.toMatchObject({ code: "forbidden" });
    expect((await countWaiting(t.app, who)).conversations).toBe(0);
  }
  const stranger = { ...t.staff.admin, workspaceId: randomUUID() };
  for (const service of services)
    await expect(t.as(service, {}, stranger)).rejects.toMatchObject({ code: "not_found" });
  expect((await countWaiting(t.app, t.staff.agent)).conversations).toBe(1);
  await expect(t.as(moveConversation, { move: "assign", to: t.staff.finance.id })).rejects.toThrow(
    "does not work",
  );
});

it("gives it to one of two who take over at once, and tells the other who has it", async () => {
  const t = await openInbox();
  const rivals = [t.staff.agent, t.staff.lead];
  const tries = await Promise.allSettled(
    rivals.map((who) => t.as(moveConversation, { move: "take_over", from: null }, who)),
  );
  const [first, second] = tries[0].status === "fulfilled" ? rivals : rivals.toReversed();
  expect(tries.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    `${first.name} has this conversation.`,
  ]);

  await expect(t.write("reply", "Me too", second)).rejects.toMatchObject({ code: "conflict" });
  await t.as(showTyping, {}, second);
  expect(await t.seen()).toMatchObject({ staff_typing_ms: 0, messages: { length: 2 } });
  await t.as(moveConversation, { move: "take_over", from: first.id }, second);
  expect((await t.as(listConversations, { tab: "mine" }, second)).rows).toMatchObject([{ id: t.id }]);
  expect((await t.as(listConversations, { tab: "mine" }, first)).rows).toEqual([]);
});

it("keeps notes from the customer, masks card numbers, and posts a repeated reply once", async () => {
  const t = await openInbox();
  const key = randomUUID();
  await t.write("note", "Secret: 4242 4242 4242 4242");
  expect((await t.seen()).holder).toBe("waiting");
  await t.write("reply", "Is it 4242424242424242?", undefined, key);
  await t.as(moveConversation, { move: "hand_back" });
  await t.write("reply", "Is it 4242424242424242?", undefined, key);

  const seen = await t.seen();
  expect(seen.holder).toBe("assistant");
  expect(seen.messages.filter(({ author }) => author === "staff")).toHaveLength(1);
  expect(JSON.stringify(seen)).not.toContain("Secret");
  expect(JSON.stringify(await t.app.db.message.findMany({ select: { content: true } }))).not.toContain(
    "4242",
  );
  const { entries } = await t.as(getConversation);
  expect(entries.map(({ kind }) => kind)).toEqual(["notice", "note", "notice", "message", "notice"]);
});

it("masks a card number in an address that staff type", async () => {
  const t = await openInbox();
  const pending = await t.order([1000], { status: "pending" });
  const address = { line1: "4242 4242 4242 4242", city: "Austin", postal_code: "78704", country: "USA" };
  const request = { action: "change_address", order_id: pending.id, address };
  expect((await t.as(previewInConversation, { request })).request.address.line1).toBe("•••• •••• •••• ••••");
});

it("pages by key through rows of the same moment, and searches", async () => {
  const t = await openInbox();
  const at = new Date(Date.now() - 60_000);
  const common = { workspaceId: t.workspaceId, holder: "waiting", waitingSince: at, lastActivityAt: at };
  const data = Array.from({ length: 55 }, (_, index) => ({ ...common, customerId: `c${index}` }));
  await t.app.db.conversation.createMany({ data });
  for (const tab of ["waiting", "all"]) {
    const first = await t.as(listConversations, { tab });
    const second = await t.as(listConversations, { tab, after: first.next });
    const ids = [...first.rows, ...second.rows].map(({ id }) => id);
    expect([ids.length, new Set(ids).size, second.next]).toEqual([56, 56, null]);
    expect(ids.indexOf(t.id)).toBe(tab === "waiting" ? 55 : 0);
  }
  const found = async (q) => (await t.as(listConversations, { q })).rows.map(({ customer }) => customer);
  expect([await found("byR"), await found("c7"), await found("%")]).toEqual([["Ada Byron"], ["c7"], []]);
  await expect(t.as(listConversations, { after: "nonsense" })).rejects.toMatchObject({ code: "invalid" });
});

it("cancels for the customer once, after the typed word, with a tracker in the chat and a link in the mail", async () => {
  const t = await openInbox(true);
  const order = await t.order([12_000], { status: "pending" });
  expect((await t.as(readCustomerOrders)).orders[0].actions).toContain("cancel");
  const { request, word } = await t.as(previewInConversation, {
    request: { action: "cancel", order_id: order.id },
  });
  const key = randomUUID();
  await expect(t.as(actInConversation, { key, request })).rejects.toThrow("Type “confirm”");
  const confirm = () => t.as(actInConversation, { key, request, word }, t.staff.lead);
  const [{ runId }] = await Promise.all([confirm(), confirm()]);
  await expect(t.approve(runId, t.staff.lead)).rejects.toThrow();
  await t.approve(runId, t.staff.lead2);
  await t.untilStatus(runId, "SUCCEEDED");

  expect(await confirm()).toEqual({ runId });
  expect(await t.paid()).toEqual([request.confirmed_amount]);
  const seen = await t.seen();
  expect(seen.messages.flatMap(({ card }) => card ?? [])).toEqual([{ type: "tracker", run_id: runId }]);
  expect(seen.trackers[runId].tone).toBe("success");
  expect((await t.notices())[0].text).toContain(
    `https://desk.example/chat/${t.workspaceId}?locale=en&run=${runId}`,
  );
  expect((await t.as(listConversations, { q: order.id })).rows).toHaveLength(1);
});

it("links only a chat's refund to its tracker, tells nobody of an order's note, and refuses another's order", async () => {
  const t = await openInbox(true);
  const { id: order_id } = await t.order([1000, 1100]);
  const start = (request) => t.as(actInConversation, { key: randomUUID(), request });
  await t.untilStatus(await t.ask({ order_id, item_ids: ["item_0"] }), "SUCCEEDED");
  const { runId } = await start({ action: "refund", order_id, item_ids: ["item_1"] });
  await eventually(async () => {
    expect((await t.notices()).map(({ text }) => text.match(/run=(.+)/)?.[1])).toEqual([undefined, runId]);
  });

  const note = await start({ action: "note", order_id, text: "Secret 4242424242424242" });
  expect((await t.untilStatus(note.runId, "SUCCEEDED")).input).toContain("Secret ••••");
  expect(JSON.stringify(await t.seen())).not.toMatch(new RegExp(`Secret|${note.runId}`));
  const other = await t.order([1000], { customer_id: "bob" });
  await expect(start({ action: "refund", order_id: other.id })).rejects.toMatchObject({ code: "conflict" });
});
