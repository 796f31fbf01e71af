import { describe, expect, it } from "vitest";
import { eventually, openDemo } from "@/test/harness";
import { countWaiting } from "../accounts/workspace";
import { getRunDetail } from "../runs/detail";
import { closeTask } from "./close-task";
import { getOutcome } from "./outcome";
import { listOutcomes } from "./outcomes";
import { ROWS_PER_PAGE } from "./page";
import { listStuckRuns } from "./stuck-runs";
import { listTasks } from "./tasks";

/** A refund that the shop paid without answering, and cannot be asked about. */
async function withUnknownOutcome() {
  const t = await openDemo({ worker: false });
  await t.changeConnector((connector) => (connector.parameters.read_retries_ms = []));
  await t.changeSteps({ lookup: { deadline_ms: 1, initial_ms: 3_600_000 } });
  await t.shop.setFaults({ lookup: false });
  await t.scriptFault("drop_response");
  await t.startWorker();
  const order = await t.order([3000]);
  const id = await t.ask({ order_id: order.id });
  await t.untilStatus(id, "NEEDS_HUMAN");
  return { ...t, id, order, effect: await t.app.db.effect.findFirstOrThrow() };
}

async function withTask() {
  const t = await openDemo({ worker: false });
  const fields = { workspaceId: t.workspaceId, runId: await t.ask({}), kind: "cannot_load" };
  return { ...t, fields, task: await t.app.db.task.create({ data: { ...fields, subject: "refund@1" } }) };
}

async function allPages(read: (after?: string) => Promise<{ rows: object[]; next: string | null }>) {
  let page = await read();
  expect(page.rows).toHaveLength(ROWS_PER_PAGE);
  const rows = [...page.rows];
  while (page.next) {
    page = await read(page.next);
    rows.push(...page.rows);
  }
  return rows.map((row) => row.id);
}

describe("an unknown outcome", () => {
  it("shows its request, each send and lookup, and in the end how it came out", async () => {
    const t = await withUnknownOutcome();
    const { key } = t.effect;
    const unknown = await getOutcome(t.app, t.staff.finance, key);
    expect(unknown).toMatchObject({
      order: t.order.id,
      request: { order_id: t.order.id, amount: 3000 },
      may: { look: true, link: false, declare: false },
    });
    expect(Date.parse(unknown.nextLookup)).toBeGreaterThan(Date.now());
    expect(await countWaiting(t.app, t.staff.lead)).toMatchObject({ outcomes: 1, stuck: 0, desk: 1 });

    await t.shop.setFaults({});
    await t.instruct(t.id, { kind: "look_again", key }, t.staff.finance);
    await t.untilStatus(t.id, "SUCCEEDED");
    const known = await getOutcome(t.app, t.staff.lead, key);
    expect(known).toMatchObject({ status: "SUCCEEDED", may: { look: false, link: false, declare: false } });
    expect(known.history.map((entry) => entry.title)).toEqual([
      "Sent, but the response was lost",
      "The lookup failed",
      "Handed to a person",
      "Another lookup asked for by Demo Finance",
      "Recovered by lookup",
    ]);
    expect((await listOutcomes(t.app, t.staff.lead, {})).rows).toEqual([]);
  });

  it("is shown to no other role or workspace", async () => {
    const t = await withUnknownOutcome();
    for (const who of [t.staff.agent, t.staff.auditor, t.program]) {
      for (const read of [listOutcomes, listStuckRuns, listTasks, getOutcome, closeTask])
        await expect(read(t.app, who, {})).rejects.toMatchObject({ code: "forbidden" });
    }
    const other = await t.app.db.workspace.create({ data: { name: "Other" } });
    const stranger = { ...t.staff.lead, workspaceId: other.id };
    expect((await listOutcomes(t.app, stranger, {})).rows).toEqual([]);
    await expect(getOutcome(t.app, stranger, t.effect.key)).rejects.toMatchObject({ code: "not_found" });
    await expect(listOutcomes(t.app, stranger, { after: t.effect.key })).rejects.toMatchObject({
      code: "invalid",
    });
  });

  it("is listed once in either order, across ties, currencies and writes that move no money", async () => {
    const t = await withUnknownOutcome();
    await t.stopWorkers();
    await t.app.db.effect.updateMany({ data: { status: "FAILED" } });
    const effects = Array.from({ length: 160 }, (_, index) => {
      const currency = ["EUR", "USD", null][index % 3];
      const key = `key${String(index).padStart(3, "0")}`;
      const createdAt = new Date(1000 * (index % 7));
      return { ...t.effect, key, currency, amountMinor: currency && 100 + (index % 4), createdAt };
    });
    await t.app.db.effect.createMany({ data: effects });

    const listed = (sort: string) => allPages((after) => listOutcomes(t.app, t.staff.lead, { sort, after }));
    const keysBy = (order) => effects.toSorted(order).map(({ key }) => key);
    const currencyOf = ({ currency }) => currency ?? "ZZZ";
    expect(await listed("age")).toEqual(keysBy((a, b) => a.createdAt - b.createdAt));
    expect(await listed("amount")).toEqual(
      keysBy((a, b) => currencyOf(a).localeCompare(currencyOf(b)) || b.amountMinor - a.amountMinor),
    );
  });
});

it("lists a refund whose notice is stuck as refunded, with the cause and a way on", async () => {
  const t = await openDemo({ worker: false });
  await t.changeSteps({ retry: { max_attempts: 1 } });
  await t.scriptFault("rate_limit", 1, "POST", "/api/messages");
  await t.startWorker();
  const id = await t.ask({ order_id: (await t.order([3000])).id });
  await t.untilStatus(id, "NEEDS_HUMAN");
  expect((await listStuckRuns(t.app, t.staff.finance, {})).rows).toMatchObject([
    {
      id,
      step: "Tell the customer",
      refund: { money: "paid", notice: "stuck" },
      cause: expect.stringContaining("tried as often as the step allows"),
      wayOn: expect.stringContaining("retry it"),
    },
  ]);
  expect((await listStuckRuns(t.app, t.staff.lead, { after: id })).rows).toEqual([]);

  const controlsFor = async (who) => (await getRunDetail(t.app, who, id)).controls;
  const { retryFrom } = await controlsFor(t.staff.lead);
  expect(retryFrom.map((step) => step.title)).toEqual(["Verify at the provider", "Tell the customer"]);
  expect(await controlsFor(t.staff.finance)).toMatchObject({ pause: false, cancel: false, retryFrom: [] });
  await t.instruct(id, { kind: "retry", step: "tell_refunded" });
  await eventually(async () => expect((await listStuckRuns(t.app, t.staff.lead, {})).rows).toEqual([]));
});

describe("a task", () => {
  it("is closed once, with an audit event that does not hold the note", async () => {
    const t = await withTask();
    const closing = { taskId: t.task.id, note: "Rang Ada \u0000 today" };
    await expect(closeTask(t.app, t.staff.lead, { ...closing, note: " " })).rejects.toThrow(/note/);
    await Promise.all([1, 2].map(() => closeTask(t.app, t.staff.finance, closing)));
    await expect(closeTask(t.app, t.staff.lead, closing)).rejects.toThrow(/Demo Finance has already closed/);

    const events = (await t.eventsOf(t.workspaceId)).filter((event) => event.type === "task.closed");
    expect(events).toMatchObject([{ data: { id: t.task.id, by: `staff:${t.staff.finance.id}` } }]);
    expect(JSON.stringify(events)).not.toContain("Rang");
    expect((await listTasks(t.app, t.staff.lead, {})).rows).toEqual([]);
    const { tasks } = await getRunDetail(t.app, t.staff.lead, t.task.runId);
    expect(tasks).toMatchObject([{ closed: { by: "Demo Finance", note: closing.note } }]);
  });

  it("can be neither seen nor closed from another workspace", async () => {
    const t = await withTask();
    const other = await t.app.db.workspace.create({ data: { name: "Other" } });
    const stranger = { ...t.staff.lead, workspaceId: other.id };
    expect((await listTasks(t.app, stranger, {})).rows).toEqual([]);
    const closing = closeTask(t.app, stranger, { taskId: t.task.id, note: "Done." });
    await expect(closing).rejects.toMatchObject({ code: "not_found" });
    expect((await listTasks(t.app, t.staff.lead, {})).rows).toMatchObject([{ workflowVersion: "refund@1" }]);
  });

  it("is on exactly one page, though many were opened at once", async () => {
    const t = await withTask();
    const data = Array.from({ length: 60 }, (_, index) => ({ ...t.fields, subject: `other@${index}` }));
    await t.app.db.task.createMany({ data });
    const ids = await allPages((after) => listTasks(t.app, t.staff.lead, { after }));
    expect([ids.length, new Set(ids).size]).toEqual([61, 61]);
  });
});
