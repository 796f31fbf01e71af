import { describe, expect, it } from "vitest";
import { REJECTION_PRESETS } from "@/lib/after-sales/wording/rejection-presets";
import { formatMoney } from "@/lib/core/money";
import { addSlack, openDesk, openSlackDesk } from "@/test/alerts";
import { eventually } from "@/test/harness";
import { hasButtons, wordsOf } from "@/test/providers/slack-workspace";
import { getApprovalCard } from "../approvals/card";
import { editApproval } from "../approvals/revise/edit";
import { previewEdit } from "../approvals/revise/preview";
import { startRun } from "../runs/start";

const LEAD = "U0LEAD";

async function openAlert(prices = [8000]) {
  const t = await openSlackDesk();
  await t.link(t.staff.lead, LEAD);
  const request = await t.request(prices);
  const signals = () => t.app.db.signal.count({ where: { runId: request.runId } });
  return { t, request, signals, message: await t.messageOf(request) };
}

/** The message, as if its buttons named something else. */
function naming(message, ref: string) {
  return { ...message, blocks: message.blocks.map((block) => ({ ...block, block_id: ref })) };
}

describe("a linked lead", () => {
  it("approves with the button, once however often it is delivered or pressed", async () => {
    const { t, request, message, signals } = await openAlert();
    const click = t.slack.click(LEAD, message, "Approve");
    await Promise.all([t.deliver(click), t.deliver(click)]);
    await t.untilStatus(request.runId, "SUCCEEDED");
    await t.deliver(click);
    await t.quiet();

    expect(t.slack.shownTo(LEAD).slice(1)).toEqual([
      expect.stringMatching(/^You have approved this: Refund of USD.80/),
    ]);
    const card = await getApprovalCard(t.app, t.staff.lead, request.id);
    expect(card.decisions).toMatchObject([{ by: t.staff.lead.name, verdict: "approve", via: "slack" }]);
    const [updated] = t.slack.posts();
    expect(hasButtons(updated)).toBe(false);
    expect(wordsOf(updated)).toContain(`Approved by ${t.staff.lead.name}`);

    expect(await t.press(LEAD, message)).toContain("You have approved this");
    expect(await t.press(LEAD, message, "Asked twice")).toContain("You have already approved this");
    expect(await signals()).toBe(1);
    expect(await t.paid()).toEqual([8000]);
  });

  it("rejects with a preset, which the customer reads", async () => {
    const { t, request, message } = await openAlert();
    const { label, en } = REJECTION_PRESETS.item_used;
    expect(await t.press(LEAD, message, label)).toContain("You have rejected this");
    await t.untilStatus(request.runId, "DECLINED");
    await t.quiet();
    expect(await t.notices()).toMatchObject([{ text: expect.stringContaining(en) }]);
    expect(wordsOf(t.slack.posts()[0])).toContain(`Rejected by ${t.staff.lead.name}`);
    expect(await t.paid()).toEqual([]);
  });

  it("is told who was first, when someone has decided in the console", async () => {
    const { t, request, message } = await openAlert();
    await t.decide(t.staff.lead2, request, { kind: "reject", reason: "No." });
    await t.quiet();
    expect(hasButtons(t.slack.posts()[0])).toBe(false);
    expect(await t.press(LEAD, message)).toContain(`${t.staff.lead2.name} has already rejected this`);
    expect(await t.paid()).toEqual([]);
  });
});

describe("a click decides nothing", () => {
  it("on the message from before an edit, which says so, and the new figures have a message of their own", async () => {
    const { t, request, message } = await openAlert();
    const { id: approvalId, argumentHash } = request;
    const edit = { amount: 6000 };
    const { editedHash } = await previewEdit(t.app, t.staff.lead2, { approvalId, edit });
    await editApproval(t.app, t.staff.lead2, { approvalId, argumentHash, edit, editedHash, approve: false });
    await eventually(async () => expect((await t.approvalRow(approvalId)).status).toBe("REPLACED"));
    const edited = await t.messageOf(await t.pendingApproval(request.runId));
    await t.quiet();

    expect(t.slack.posts().map((post) => [post.text.split(" on ")[0], hasButtons(post)])).toEqual([
      [`Replaced: Refund of ${formatMoney(8000, "USD")}`, false],
      [`Waiting for approval: Refund of ${formatMoney(6000, "USD")}`, true],
    ]);
    expect(await t.press(LEAD, message)).toMatch(/did not count.*has edited it/);
    await t.press(LEAD, edited);
    await t.untilStatus(request.runId, "SUCCEEDED");
    expect(await t.paid()).toEqual([6000]);
  });

  it("unless it is signed, whole and recent", async () => {
    const { t, message, signals } = await openAlert();
    const click = (signing = {}) => t.slack.click(LEAD, message, "Approve", signing);
    const good = click();
    const refused = [
      click({ secret: "another" }),
      click({ atMs: Date.now() - 301_000 }),
      click({ atMs: Date.now() + 400_000 }),
      { ...good, body: `${good.body}&` },
      { ...good, headers: { "content-type": good.headers["content-type"] } },
      {
        ...good,
        headers: { ...good.headers, "x-slack-request-timestamp": String(Math.floor(Date.now() / 1000) + 60) },
      },
    ];
    for (const delivery of refused)
      await expect(t.deliver(delivery)).rejects.toMatchObject({ code: "unauthenticated" });
    expect(await signals()).toBe(0);
    await t.deliver(good);
    expect(await signals()).toBe(1);
  });

  it("from an account that is not linked, even if it is delivered again after linking", async () => {
    const { t, message, signals } = await openAlert();
    const click = t.slack.click("U0NEW", message, "Approve");
    await t.deliver(click);
    await t.quiet();
    expect(t.slack.shownTo("U0NEW")).toEqual([expect.stringMatching(/Link this account.*\n.*\/account\|/)]);
    await t.link(t.staff.lead2, "U0NEW");
    await t.deliver(click);
    expect(await signals()).toBe(0);
  });

  it("from someone whose role may no longer decide, or who has left", async () => {
    const { t, message, signals } = await openAlert();
    const where = { userId: t.staff.lead.id };
    await t.app.db.membership.updateMany({ where, data: { role: "finance" } });
    expect(await t.press(LEAD, message)).toContain("Your role does not allow this");
    await t.app.db.membership.deleteMany({ where });
    expect(await t.press(LEAD, message)).toContain("Nothing was decided");
    expect(await signals()).toBe(0);
  });

  it("about other arguments than were shown, the highest tier, or the person's own request", async () => {
    const { t, request, message } = await openAlert();
    expect(await t.press(LEAD, naming(message, `${request.id}:${"0".repeat(64)}`))).toContain(
      "did not count",
    );

    const top = await t.request([90_000]);
    const topMessage = await t.messageOf(top);
    expect(hasButtons(topMessage)).toBe(false);
    expect(wordsOf(topMessage)).toContain("Two people must approve this");
    for (const label of ["Approve", "Asked twice"])
      expect(await t.press(LEAD, naming(message, `${top.id}:${top.argumentHash}`), label)).toContain(
        "did not count",
      );

    const input = { customer_id: "ada", order_id: (await t.order([7000])).id };
    const own = await t.pendingApproval(
      (await startRun(t.app, t.staff.lead, "own", { workflow: "refund", input })).id,
    );
    expect(await t.press(LEAD, await t.messageOf(own))).toContain("someone else must approve");
    expect(await t.app.db.signal.count()).toBe(0);
  });

  it("above the person's own limit", async () => {
    const t = await openDesk();
    const approver_limits = { [t.staff.lead.email]: { USD: 6000 } };
    await t.app.policies.revise(t.workspaceId, "refunds", "test", (policy) => ({
      ...policy,
      approver_limits,
    }));
    const desk = await addSlack(t);
    await desk.link(t.staff.lead, LEAD);
    expect(await desk.press(LEAD, await desk.messageOf(await t.request()))).toMatch(
      /did not count.*USD.60\.00/,
    );
    expect(await t.app.db.signal.count()).toBe(0);
  });
});

it("offers no buttons while there is no signing secret to check them by", async () => {
  const t = await addSlack(await openDesk(), ({ bot_token }) => ({ bot_token }));
  expect(hasButtons(await t.messageOf(await t.request()))).toBe(false);
});

it("takes the buttons off even if Slack's reply to that is lost", async () => {
  const { t, request } = await openAlert();
  await t.quiet();
  t.slack.loseResponse("/api/chat.update");
  await t.decide(t.staff.lead, request);
  await t.quiet();
  const update = (await t.alertRuns()).at(-1);
  expect(update).toMatchObject({ requestId: `alert:${request.id}:1:settled`, status: "SUCCEEDED" });
  expect((await t.eventsOf(update.id)).map(({ type }) => type)).toContain("effect.unknown");
  expect(hasButtons(t.slack.posts()[0])).toBe(false);
});
