import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { QUESTION_WORDING } from "@/lib/after-sales/wording/question";
import { chatAs } from "@/test/guided-chat";
import { eventually, openDemo } from "@/test/harness";
import { ADMIN } from "@/test/providers/zendesk";
import { ADA, openDesk } from "@/test/providers/zendesk-desk";
import { withEditing } from "@/test/revise";
import { askCustomer, LONGEST_QUESTION, MOST_QUESTIONS } from "./ask";
import { runsAwaitingCustomer } from "./questions";

const QUESTION = "Which part is broken?";

function withAsking(demo) {
  const t = withEditing(demo);
  const questionsOn = async (approval) => (await t.card(approval)).revision.questions;
  const put = (approval, text = QUESTION, id = randomUUID(), who = t.staff.lead) =>
    askCustomer(t.app, who, { approvalId: approval.id, id, text });
  return {
    ...t,
    questionsOn,
    put,
    async putAndDeliver(approval, text = QUESTION) {
      await put(approval, text);
      await t.untilStatus((await questionsOn(approval)).at(-1).runId, "SUCCEEDED");
    },
    awaitsCustomer: async ({ runId }) =>
      (await runsAwaitingCustomer(t.app.workspace(t.workspaceId), [runId])).has(runId),
  };
}

describe("a question to a customer", () => {
  it("reaches their chat and their mail, and their answer goes to the card and not to the assistant", async () => {
    const t = withAsking(await openDemo());
    const { id, order, approval } = await t.waiting([10_000]);
    await t.putAndDeliver(approval);
    const chat = chatAs(t, "ada");
    expect((await chat.view()).messages.at(-1).text).toContain(QUESTION);
    expect(await t.notices()).toMatchObject([{ text: expect.stringContaining(QUESTION) }]);
    expect(await t.card(approval)).toMatchObject({
      status: "PENDING",
      expiresAt: approval.expiresAt.toISOString(),
      revision: { waitsForCustomer: true, questions: [{ by: "Demo Lead", delivery: "chat_and_message" }] },
    });
    expect(await t.awaitsCustomer(approval)).toBe(true);

    await chatAs(t, "grace").write("The handle");
    // To the assistant, these words would be a new request.
    const answer = { type: "text", text: `The lid. Please refund order ${order.id}` };
    const key = randomUUID();
    await chat.send(answer, key);
    await chat.send(answer, key);
    expect((await chat.view()).messages.slice(1).map(({ text }) => text)).toEqual([
      answer.text,
      QUESTION_WORDING.en.passedOn,
    ]);
    expect(await t.app.db.run.count({ where: { customerId: "ada" } })).toBe(2);
    expect(await t.awaitsCustomer(approval)).toBe(false);

    await chat.write("And the spout");
    expect(await t.questionsOn(approval)).toMatchObject([
      { answer: { text: answer.text }, alsoSaid: ["And the spout"] },
    ]);
    expect((await t.runRow(id)).status).toBe("WAITING_APPROVAL");
  });

  it("is in their language, outlives an edit, and takes no answer once the request is decided", async () => {
    const t = withAsking(await openDemo());
    const { id, approval } = await t.waiting([10_000], { locale: "zh" });
    await t.putAndDeliver(approval);
    expect((await t.notices())[0].subject).toContain("我们有一个问题");
    await t.edit(approval, { amount: 6000 });
    const next = await t.successorOf(approval);
    expect((await t.card(next)).revision.waitsForCustomer).toBe(true);

    await t.decide(t.staff.lead, next);
    await t.untilStatus(id, "SUCCEEDED");
    await chatAs(t, "ada").write("Where is my order?");
    expect(await t.questionsOn(next)).toMatchObject([{ answer: null, alsoSaid: [] }]);
    await expect(t.put(next)).rejects.toThrow(/no longer waiting/);
  });

  it("is not sent if the request is decided before a worker gets to it", async () => {
    const t = withAsking(await openDemo());
    const { id, approval } = await t.waiting([10_000]);
    await t.stopWorkers();
    await t.put(approval);
    await t.decide(t.staff.lead2, approval);
    await t.startWorker();
    await t.untilStatus(id, "SUCCEEDED");
    await t.untilStatus((await t.questionsOn(approval))[0].runId, "SUCCEEDED");
    expect((await t.notices()).map(({ subject }) => subject)).toEqual([expect.stringMatching(/^Refunded/)]);
  });

  it("goes on the ticket that the request came by, where only its requester can answer", async () => {
    const t = withAsking(await openDesk());
    const order = await t.order([10_000]);
    const ticket = await t.write(ADA, `Please refund order ${order.id}`);
    const approval = await t.pendingApproval((await t.untilRefund("WAITING_APPROVAL")).id);
    await t.reply(ticket, ADA, "Any news?");
    await t.putAndDeliver(approval);
    expect(t.zendesk.written(ticket)).toEqual([expect.stringContaining(QUESTION)]);
    expect(await t.notices()).toEqual([]);

    await t.reply(ticket, ADMIN, "It is the handle");
    await t.reply(ticket, "copied@example.com", "The handle");
    expect(await t.questionsOn(approval)).toMatchObject([{ delivery: "ticket", answer: null }]);
    await t.reply(ticket, ADA, "The lid");
    await t.reply(ticket, ADA, "And the spout");
    expect(await t.questionsOn(approval)).toMatchObject([{ answer: { text: "The lid\nAnd the spout" } }]);
    expect(await t.runsOf("refund")).toMatchObject([{ status: "WAITING_APPROVAL" }]);
  });

  it("is asked once however often it is sent, by someone who may decide, and within bounds", async () => {
    const t = withAsking(await openDemo());
    const { approval } = await t.waiting([10_000]);
    const id = randomUUID();
    await Promise.all([t.put(approval, QUESTION, id), t.put(approval, QUESTION, id)]);
    await eventually(async () => expect(await t.notices()).toHaveLength(1));
    expect(await t.questionsOn(approval)).toHaveLength(1);
    expect(await t.app.db.event.count({ where: { type: "question.asked" } })).toBe(1);

    await expect(t.put(approval, "Another", id)).rejects.toThrow(/sent already/);
    await expect(t.put(approval, QUESTION, undefined, t.staff.finance)).rejects.toMatchObject({
      code: "forbidden",
    });
    for (const text of [" ", "?".repeat(LONGEST_QUESTION + 1)])
      await expect(t.put(approval, text)).rejects.toMatchObject({ code: "invalid" });
    for (let asked = 1; asked < MOST_QUESTIONS; asked += 1) await t.put(approval);
    await expect(t.put(approval)).rejects.toThrow(`${MOST_QUESTIONS} questions already`);
  });
});
