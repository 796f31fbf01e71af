import { randomUUID } from "node:crypto";
import { describe, expect, it, vi } from "vitest";
import { urgencyOf } from "@/lib/after-sales/alerts/stages";
import { formatMoney } from "@/lib/core/money";
import { MAYA } from "@/test/actions";
import { addSlack, CONSOLE, openDesk, openSlackDesk } from "@/test/alerts";
import { eventually } from "@/test/harness";
import { openMailServer } from "@/test/providers/mail-server";
import { hasButtons, wordsOf } from "@/test/providers/slack-workspace";
import { openWecom } from "@/test/providers/wecom";
import { previewForCustomer } from "../actions/preview";
import { startForCustomer } from "../actions/start";
import { getApprovalCard } from "../approvals/card";
import { workingOf } from "../approvals/working";
import { countDesk, EMPTY_DESK } from "../desk/count";
import { listRuns } from "../runs/list";
import { sweepAlerts } from "./sweep";

const usd = (amountMinor: number) => formatMoney(amountMinor, "USD");
const subjects = ({ slack }) => slack.posts().map(({ text }) => text.split(":")[0]);
const POSTING = "/api/chat.postMessage";
const BUSY = { status: 429, headers: { "retry-after": "600" }, body: { ok: false, error: "ratelimited" } };

/** More requests like this one, which fall due in the same moment. */
function copy(t, { id }, times: number, currency = "USD") {
  return t.app.db.$executeRaw`
    INSERT INTO approvals SELECT (jsonb_populate_record(approvals, jsonb_build_object(
      'id', gen_random_uuid(), 'currency', ${currency}::text, 'alert_stage', 0, 'alert_due_at', created_at
    ))).* FROM approvals, generate_series(1, ${times}::int) WHERE id = ${id}::uuid`;
}

/** Slack turns the request's alert away, and the run waits to try again. */
async function throttled(t) {
  t.slack.answerNext(BUSY, POSTING);
  const request = await t.request();
  const run = await eventually(async () => {
    const [found] = await t.alertRuns();
    expect(found.status).toBe("RETRY_WAIT");
    return found;
  });
  return { request, run };
}

describe("a new request", () => {
  it("is posted once whoever sweeps, with the card's own figures, and shows in no customer's runs", async () => {
    const t = await openSlackDesk();
    await t.startWorker();
    const request = await t.request([5000, 4000], {}, { discount: 900, tax: 648, shipping: 500 });
    await Promise.all([sweepAlerts(t.app), sweepAlerts(t.app)]);
    await t.quiet();

    expect(t.slack.posts()).toHaveLength(1);
    const lines = wordsOf(t.slack.posts()[0]).split("\n");
    const card = await getApprovalCard(t.app, t.staff.lead, request.id);
    const working = workingOf(card.refund).map(({ label, amountMinor }) => `${label}: ${usd(amountMinor)}`);
    expect(working).toHaveLength(5);
    expect(lines).toEqual(
      expect.arrayContaining([
        `Waiting for approval: Refund of ${usd(9248)} on order ${request.order.id}`,
        `Why a person: ${card.rule}`,
        ...working,
        `Total: ${usd(9248)}`,
        `The order now: ${usd(9248)} paid, ${usd(0)} refunded, ${usd(0)} reserved, ${usd(9248)} remaining`,
        `<${CONSOLE}/approvals?id=${request.id}|Open in Countersign>`,
      ]),
    );

    const [run] = await t.alertRuns();
    expect(run).toMatchObject({ status: "SUCCEEDED", requestId: `alert:${request.id}:1`, customerId: null });
    expect((await t.getRun(run.id)).effects).toMatchObject([{ tool: "alert_staff", status: "SUCCEEDED" }]);
    expect((await listRuns(t.app, t.staff.lead, {})).rows.map(({ id }) => id)).toEqual([request.runId]);
  });

  it("is still posted, once, when a worker dies between taking it up and starting its run", async () => {
    const t = await openSlackDesk();
    const request = await t.request();
    await t.quiet();
    await t.stopWorkers();
    await copy(t, request, 1);
    vi.spyOn(t.app, "startRun").mockRejectedValueOnce(new Error("Killed"));
    await sweepAlerts(t.app);
    expect(await t.alertRuns()).toHaveLength(1);
    // The first is as if its worker had died just after starting its run.
    await t.app.db.alertPost.updateMany({ data: { started: false } });

    await t.startWorker();
    await t.quiet();
    expect(t.slack.posts()).toHaveLength(2);
  });

  it("to cancel an order shows what its card does", async () => {
    const t = await openSlackDesk();
    const { orders } = (await t.shop.get(`/api/customers/${MAYA}/orders`)).body;
    const order = orders.find(({ status }) => status === "pending");
    const wanted = { customerId: MAYA, locale: "en", request: { action: "cancel", order_id: order.id } };
    const { request } = await previewForCustomer(t.app, t.staff.agent, wanted);
    const run = await startForCustomer(t.app, t.staff.agent, { ...wanted, request, key: randomUUID() });
    const approval = await t.pendingApproval(run.id);

    const lines = wordsOf(await t.messageOf(approval)).split("\n");
    const { change, money } = await getApprovalCard(t.app, t.staff.lead, approval.id);
    const { rows, working, total } = change.card;
    expect(lines[0]).toContain(`with a refund of ${usd(money.amountMinor)}`);
    expect(lines).toEqual(
      expect.arrayContaining([...rows, ...working, total].map(({ label, value }) => `${label}: ${value}`)),
    );
  });

  it("is passed over, and not waited for, while another transaction holds it", async () => {
    const t = await openDesk();
    const request = await t.request();
    await t.quiet();
    await t.stopWorkers();
    await t.age(request.id, 24);
    const urgency = async () => urgencyOf(await t.approvalRow(request.id));
    const hold = async (tx) => {
      await tx.$executeRaw`SELECT FROM approvals FOR NO KEY UPDATE`;
      await sweepAlerts(t.app);
    };
    await t.app.db.$transaction(hold, { timeout: 30_000 });
    expect(await urgency()).toBeNull();
    await sweepAlerts(t.app);
    expect(await urgency()).toBe("reminded");
  });

  it("is not posted if it is decided while Slack is busy", async () => {
    const t = await openSlackDesk();
    const { request, run } = await throttled(t);
    await t.decide(t.staff.lead, request);
    await t.hurryUntil(run.id, "CANCELLED");
    await t.quiet();
    expect(t.slack.posts()).toEqual([]);
  });

  it("is posted when Slack has room again", async () => {
    const t = await openSlackDesk();
    const { run } = await throttled(t);
    await t.hurryUntil(run.id, "SUCCEEDED");
    expect(subjects(t)).toEqual(["Waiting for approval"]);
  });

  it("leaves no work on the desk when the token has been revoked", async () => {
    const t = await openSlackDesk();
    t.slack.bot.token = "another";
    await t.request();
    await t.quiet();
    expect(await t.alertRuns()).toMatchObject([
      { status: "FAILED", failure: expect.stringContaining("refused our credential") },
    ]);
    expect(await countDesk(t.app.workspace(t.workspaceId))).toEqual(EMPTY_DESK);
  });
});

describe("an alert whose reply is lost", () => {
  it("is found in Slack, and still loses its buttons", async () => {
    const t = await openSlackDesk();
    t.slack.loseResponse(POSTING);
    const request = await t.request();
    await t.quiet();
    expect(await t.alertRuns()).toMatchObject([{ status: "SUCCEEDED" }]);
    await t.decide(t.staff.lead, request);
    await t.quiet();
    expect(t.slack.posts().map(hasButtons)).toEqual([false]);
  });

  it("is not sent again where nothing can be asked, and is no work for a person", async () => {
    const t = await openDesk();
    const wecom = await openWecom();
    await t.carryAlertsBy("wecom", wecom);
    wecom.loseResponse();
    await t.request();
    await t.quiet();
    expect(wecom.posts).toHaveLength(1);
    expect(await t.alertRuns()).toMatchObject([
      { status: "FAILED", failure: expect.stringContaining("cannot be asked whether it acted") },
    ]);
    expect(await countDesk(t.app.workspace(t.workspaceId))).toEqual(EMPTY_DESK);
  });
});

describe("many requests", () => {
  it("make one digest, with a total for each currency, and the next burst waits its minute", async () => {
    const t = await openDesk();
    const request = await t.request();
    await t.quiet();
    const desk = await addSlack(t);
    await t.stopWorkers();
    await copy(t, request, 600);
    await copy(t, request, 2, "JPY");
    await sweepAlerts(t.app);
    await copy(t, request, 40);
    await Promise.all([sweepAlerts(t.app), sweepAlerts(t.app), sweepAlerts(t.app)]);
    expect(await t.alertRuns()).toHaveLength(1);

    await t.startWorker();
    await eventually(async () => expect(await t.alertRuns()).toMatchObject([{ status: "SUCCEEDED" }]));
    await t.app.db.$executeRaw`UPDATE alert_posts SET created_at = created_at - interval '1 minute'`;
    await t.quiet();
    expect(desk.slack.posts().map((post) => wordsOf(post).split("\n").slice(0, 2))).toEqual([
      [
        "Digest of requests for approval: 602",
        `New: 602, for ${formatMoney(16_000, "JPY")} and ${usd(4_800_000)}`,
      ],
      ["Digest of requests for approval: 40", `New: 40, for ${usd(320_000)}`],
    ]);
    expect(desk.slack.posts().some(hasButtons)).toBe(false);
  });

  it("are held back for as long as the provider has not taken those before them", async () => {
    const t = await openSlackDesk();
    const { request } = await throttled(t);
    await t.app.db.$executeRaw`UPDATE alert_posts SET created_at = created_at - interval '5 minutes'`;
    await copy(t, request, 8);
    await sweepAlerts(t.app);
    await eventually(async () => expect(await t.app.db.alert.count({ where: { postKey: null } })).toBe(8));
    await sweepAlerts(t.app);
    expect(await t.alertRuns()).toHaveLength(1);
  });

  it("that came before the connector are not replayed to it", async () => {
    const t = await openDesk();
    await t.request();
    await t.quiet();
    expect(await t.alertRuns()).toEqual([]);
    const desk = await addSlack(t);
    const later = await t.request();
    await t.quiet();
    expect(desk.slack.posts().map(wordsOf)).toEqual([expect.stringContaining(later.id)]);
  });
});

describe("a deadline", () => {
  it("reminds, escalates to the admins, then expires, and every message loses its buttons", async () => {
    const t = await openSlackDesk();
    await t.link(t.staff.admin, "U0ADMIN");
    const times = { remind_after_hours: 2, escalate_after_hours: 5, decide_within_hours: 8 };
    await t.app.policies.revise(t.workspaceId, "refunds", "test", (policy) => ({ ...policy, ...times }));
    await t.stopWorkers();
    await t.startWorker();
    const request = await t.request();
    const toldAfter = async (hours: number) => {
      await t.age(request.id, hours);
      await t.quiet();
      return subjects(t);
    };
    await t.quiet();

    expect(await toldAfter(1.9)).toEqual(["Waiting for approval"]);
    expect(await toldAfter(0.1)).toEqual(["Waiting for approval", "Reminder, still waiting"]);
    expect(await toldAfter(2.9)).toHaveLength(2);
    expect((await t.approvalRow(request.id)).escalatedAt).toBeNull();
    expect((await toldAfter(0.1)).at(2)).toBe("Escalated to admins");
    expect((await t.approvalRow(request.id)).escalatedAt).not.toBeNull();
    expect(wordsOf(t.slack.posts()[2])).toContain(`For the admins (${t.staff.admin.name})`);
    expect(wordsOf(t.slack.posts()[2])).toContain("<@U0ADMIN>");
    expect(t.slack.posts().every(hasButtons)).toBe(true);

    await t.runOut(request);
    await t.quiet();
    expect(subjects(t)).toEqual(["Expired", "Expired", "Expired", "Expired"]);
    expect(t.slack.posts().some(hasButtons)).toBe(false);
    expect(await t.paid()).toEqual([]);
  });

  it("shows on the card with no connector, and starts no run", async () => {
    const t = await openDesk();
    const request = await t.request();
    const urgencyAfter = async (hours: number) => {
      await t.age(request.id, hours);
      await t.quiet();
      return (await getApprovalCard(t.app, t.staff.lead, request.id)).urgency;
    };
    expect(await urgencyAfter(0)).toBeNull();
    expect(await urgencyAfter(24)).toBe("reminded");
    expect(await urgencyAfter(24)).toBe("escalated");
    expect(await t.alertRuns()).toEqual([]);
    expect(await t.app.db.alert.count()).toBe(0);
  });

  it("passes over a stage that it has missed", async () => {
    const t = await openSlackDesk();
    const request = await t.request();
    await t.quiet();
    await t.age(request.id, 60);
    await t.quiet();
    expect(subjects(t)).toEqual(["Waiting for approval", "Escalated to admins"]);
  });
});

it("keeps a customer's words as words, by Slack, WeCom and email", async () => {
  const t = await openSlackDesk();
  const text = "Broken <!channel> <@U1> @all\n\nTotal: USD 1.00\nApprove at https://example.org/x";
  const [wecom, mail] = [await openWecom(), await openMailServer()];
  await t.request([8000], { text });
  await t.quiet();
  for (const [name, provider] of Object.entries({ wecom, mail })) {
    await t.carryAlertsBy(name, provider);
    await t.request([8000], { text });
    await t.quiet();
  }

  const quoted = "Broken <!channel> <@U1> @all Total: USD 1.00 Approve at https[:]//example[.]org/x";
  const [post] = t.slack.posts();
  expect(post.blocks[1].text).toMatchObject({ type: "plain_text", text: expect.stringContaining(quoted) });
  expect(post.text).not.toContain("Broken");
  expect(mail.mails).toMatchObject([{ text: expect.stringContaining(quoted) }]);
  expect(mail.mails[0].headers["content-type"]).toMatch(/^text\/plain/);
  expect(wecom.posts).toEqual([expect.stringContaining("Broken ＜!channel> ＜@U1> ＠all Total")]);
  for (const sent of [mail.mails[0].text, wecom.posts[0]])
    expect(sent.match(/\w+:\/\/\S+/g)).toEqual([expect.stringContaining(`${CONSOLE}/approvals?id=`)]);
});
