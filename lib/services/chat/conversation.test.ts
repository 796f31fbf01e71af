import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { joinViews, prepend } from "@/components/chat/join-views";
import { signChatToken } from "@/sandbox/storefront/chat-token";
import { eventually, openDemo } from "@/test/harness";
import { askForPerson } from "./ask-for-person";
import { authenticateCustomer } from "./authenticate";
import { makeWidgetSecret, saveWidget, viewWidget } from "./edit-widget";
import { addPhoto, ownPhoto, photoForStaff } from "./photos";
import { rateChat } from "./rate";
import { say } from "./say";
import { viewChat } from "./view";

async function openChat(worker = false) {
  const t = await openDemo({ worker });
  const ada = { kind: "customer", workspaceId: t.workspaceId, id: "ada", name: "Ada" };
  const { conversations } = t.app;
  const conversation = await conversations.open(t.workspaceId, "ada");
  const view = (query = {}, customer = ada) => viewChat(t.app, customer, "en", query);
  const send = (said: object, locale = "en") => say(t.app, ada, { key: randomUUID(), locale, said });
  const post = (author: string, text: string) =>
    conversations.post(conversation, { key: randomUUID(), author, by: t.staff.agent, content: { text } });
  const settled = () =>
    eventually(async () => {
      const latest = await view();
      expect(latest).toMatchObject({ answering: false, apology: null });
      return latest;
    });
  return { ...t, ada, conversation, handling: conversations.handling, view, send, post, settled };
}

it("passes from the assistant to a person and back, with an event for each change and no note shown", async () => {
  const t = await openChat(true);
  await t.order([1000]);
  await Promise.all([1, 2].map(() => askForPerson(t.app, t.ada, { locale: "en" })));
  await t.send({ type: "start" });
  const waiting = await t.settled();
  expect(waiting).toMatchObject({ holder: "waiting", open_cards: [expect.any(Number)] });

  await t.handling.takeOver(t.conversation, t.staff.agent);
  await t.post("note", "For our eyes");
  await t.app.conversations.noteTyping(t.conversation);
  expect((await t.view()).staff_typing_ms).toBeGreaterThan(0);
  await t.post("staff", "Hello");
  await t.send({ type: "text", text: "A refund, please" });
  await t.send({ type: "topic", card: waiting.open_cards[0], topic: "refund" });
  const held = await t.settled();
  expect(held.messages.map(({ author, name }) => name ?? author)).toEqual([
    "system",
    "customer",
    "assistant",
    "system",
    "Demo Agent",
    "customer",
    "customer",
    "assistant",
  ]);
  expect(held).toMatchObject({ staff_typing_ms: 0, rating: null });
  expect(JSON.stringify(held)).not.toContain("For our eyes");
  expect(JSON.stringify(await t.app.conversations.recentWithNotes(t.conversation, 20))).toContain(
    "For our eyes",
  );

  await t.handling.assign(t.conversation, t.staff.lead, "test");
  await t.handling.handBack(t.conversation, "test");
  await t.handling.close(t.conversation, "test");
  expect((await t.view()).rating).toBe("wanted");
  for (const rating of ["good", "bad"]) await rateChat(t.app, t.ada, { rating });
  expect((await t.view()).rating).toBe("given");
  await t.send({ type: "start" }, "zh");
  expect(await t.app.conversations.find(t.workspaceId, "ada")).toMatchObject({
    holder: "assistant",
    rating: "good",
    locale: "zh",
    customerName: "Ada",
    lastPresentAt: expect.any(Date),
  });
  const changes = (await t.eventsOf(t.conversation.id)).flatMap(
    ({ type }) => type.split("conversation.")[1] ?? [],
  );
  expect(changes).toEqual([
    "person_requested",
    "taken_over",
    "taken_over",
    "handed_back",
    "closed",
    "rated",
    "reopened",
  ]);
});

it("leaves a message that was already on its way to the person who takes over", async () => {
  const t = await openChat();
  await t.send({ type: "text", text: "Hello" });
  await t.handling.takeOver(t.conversation, t.staff.agent);
  await t.startWorker();
  expect((await t.settled()).messages.map(({ author }) => author)).toEqual(["customer", "system"]);
});

it("stores no card number, and refuses too much politely", async () => {
  const t = await openChat();
  await t.send({ type: "text", text: "Card 4242 4242 4242 4242" });
  const stored = [
    (await t.app.db.run.findFirstOrThrow()).input,
    (await t.app.db.message.findFirstOrThrow()).content,
  ];
  for (const text of stored) expect(text).toContain("Card •••• •••• •••• ••••");

  await expect(t.send({ type: "text", text: "字".repeat(2001) }, "zh")).rejects.toThrow("2000 字以内");
  await t.handling.takeOver(t.conversation, t.staff.agent);
  for (let count = 1; count < 30; count++) await t.send({ type: "text", text: "More" });
  await expect(t.send({ type: "text", text: "More" }, "zh")).rejects.toThrow("请稍等片刻");
});

it("pages back past the latest hundred, and keeps those pages as more arrives", async () => {
  const t = await openChat();
  const texts = Array.from({ length: 103 }, (_, index) => `Message ${index}`);
  for (const text of texts.slice(0, -1)) await t.post("staff", text);
  const latest = await t.view();
  expect([latest.messages.length, latest.has_earlier]).toEqual([100, true]);
  const held = prepend(await t.view({ before: latest.messages[0].sequence }), latest);
  await t.post("staff", texts.at(-1));
  const joined = joinViews(held, await t.view());
  expect([joined.messages.map(({ text }) => text), joined.has_earlier]).toEqual([texts, false]);
});

it("shows the tracker that a link names to its own customer only", async () => {
  const t = await openChat();
  const run = await t.ask({ order_id: (await t.order([1000])).id });
  expect(Object.keys((await t.view({ run })).trackers)).toEqual([run]);
  expect((await t.view({ run }, { ...t.ada, id: "bob" })).trackers).toEqual({});
});

it("keeps a photo without its metadata, for its customer and for staff", async () => {
  const t = await openChat();
  const hex = (text: string) => Buffer.from(text.replaceAll(" ", ""), "hex");
  const [exif, picture] = ["ffe1 0005 475053", "ffdb 0003 00 ffda 0003 01 12ff00 ffd0 34 ffd9"];
  const jpeg = hex(`ffd8 ${exif} ${picture} 475053`);
  const upload = (bytes: Buffer) =>
    addPhoto(t.app, t.ada, { key: randomUUID(), locale: "en" }, async () => bytes);
  for (const other of [Buffer.from("<svg/>"), jpeg.subarray(0, 20), hex("ffd8 ffd9")])
    await expect(upload(other)).rejects.toThrow("could not read that as a photo");

  await upload(jpeg);
  const { messages, answering } = await t.view();
  expect([messages[0].has_photo, answering]).toEqual([true, false]);
  const query = { conversation: t.conversation.id, sequence: messages[0].sequence };
  for (const served of [
    await ownPhoto(t.app, t.ada, query),
    await photoForStaff(t.app, t.staff.agent, query),
  ])
    expect(Buffer.from(await served.arrayBuffer())).toEqual(hex(`ffd8 ${picture}`));
  await expect(ownPhoto(t.app, { ...t.ada, id: "bob" }, query)).rejects.toMatchObject({ code: "not_found" });

  const more = await Promise.allSettled(Array.from({ length: 12 }, () => upload(jpeg)));
  expect(more.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["rate_limited"]);
});

it("lets only an admin change the widget, and a new secret ends the old one's tokens", async () => {
  const { app, staff, workspaceId, demo } = await openChat();
  for (const service of [viewWidget, saveWidget, makeWidgetSecret])
    await expect(service(app, staff.lead, {})).rejects.toMatchObject({ code: "forbidden" });
  const elsewhere = { allowed_origins: ["https://shop.example"], page_url: "https://other.example/help" };
  expect(await saveWidget(app, staff.admin, elsewhere)).toMatchObject([{ field: "page_url" }]);

  await expect(makeWidgetSecret(app, staff.admin, { replace: false })).rejects.toMatchObject({
    code: "conflict",
  });
  const secret = await makeWidgetSecret(app, staff.admin, { replace: true });
  const signIn = async (secret: string) =>
    authenticateCustomer(app, await signChatToken({ id: "ada" }, { workspaceId, secret }));
  expect((await signIn(secret)).customer.id).toBe("ada");
  await expect(signIn(demo.widgetSecret)).rejects.toMatchObject({ code: "unauthenticated" });
  expect(JSON.stringify(await viewWidget(app, staff.admin))).not.toContain(secret);
});
