import { once } from "node:events";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { z } from "zod";
import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { takes } from "@/lib/after-sales/templates/takes";
import { connect, pointedAt } from "@/test/connect";
import { openEngine } from "@/test/engine";
import { eventually, openDemo } from "@/test/harness";
import { mockServer } from "@/test/mock-server";
import { openShopDatabase } from "@/test/providers/shop-database";
import { publishChecked } from "../workflows/publish";

const REJECT = { kind: "reject", reason: "It was worn." };

/** Has a second connector pay. It declares neither a key nor a lookup. */
function payThrough(
  t,
  protocol: object,
  url: string,
  request: object,
  { result = "body.id", identity = { type: "none" }, secrets = {} } = {},
) {
  const create_refund = {
    kind: "action",
    risk: "money",
    description: "Pays a refund.",
    input: takes({ amount: "integer" }),
    request,
    result: `{"provider_ref": ${result}}`,
  };
  const document = { title: "Payer", protocol, identity, mapping: { operations: { create_refund } } };
  return connect(t, "payer", pointedAt(document, url), secrets);
}

/** Each connects a provider, and returns how to count the refunds that have reached it. */
const KINDS = {
  "the built-in sandbox": async (t) => async () => (await t.paid()).length,

  async HTTP(t) {
    const { url, requests } = await mockServer({ body: { id: "r1" } });
    await payThrough(t, { type: "http" }, url, { method: "POST", path: "/refunds", body: "args" });
    return () => requests.length;
  },

  async GraphQL(t) {
    const { url, requests } = await mockServer({ body: { data: { refund: { id: "r1" } } } });
    const query = "mutation($amount: Int!) { refund(amount: $amount) { id } }";
    await payThrough(
      t,
      { type: "graphql" },
      url,
      { query, variables: "args" },
      { result: "body.data.refund.id" },
    );
    return () => requests.length;
  },

  async WebSocket(t) {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    onTestFinished(() => server.close());
    let calls = 0;
    server.on("connection", (socket) => socket.on("message", () => socket.send(`{"id": "r${++calls}"}`)));
    const url = `ws://127.0.0.1:${server.address().port}`;
    await payThrough(t, { type: "websocket" }, url, { message: "args", reply_when: "$exists(body.id)" });
    return () => calls;
  },

  async SQL(t) {
    const { url, account, query } = await openShopDatabase("CREATE TABLE refunds (id serial, amount int)");
    const statement = "INSERT INTO refunds (amount) VALUES ($1) RETURNING id::text";
    const identity = { type: "basic", username: "shop", password: { secret: "password" } };
    const options = { result: "body.rows[0].id", identity, secrets: account };
    await payThrough(t, { type: "sql", tls: "off" }, url, { statement, values: ["args.amount"] }, options);
    return async () => (await query("SELECT FROM refunds")).length;
  },
};

const request = async (t, price: number) => ({
  order_id: (await t.order([price])).id,
  text: "It arrived broken.",
});

describe("a rejected refund", () => {
  it.each(Object.keys(KINDS))("never reaches %s, however it is asked for again", async (kind) => {
    const t = await openDemo({ worker: false });
    const countCalls = await KINDS[kind](t);
    const edges = [
      ...REFUND_WORKFLOW.edges.filter(({ from, on }) => from !== "refund" || on !== "denied"),
      { from: "refund", on: "denied", to: "decide", max_times: 2 },
    ];
    await publishChecked(
      t.app,
      t.workspaceId,
      "refund",
      { ...REFUND_WORKFLOW, max_steps: 40, edges },
      "test",
    );
    await t.startWorker();
    const input = await request(t, 9000);
    const id = await t.ask(input, "once");
    const refusals = async () =>
      (await t.eventsOf(id)).filter(({ data }) => data.rule === "rejection_stands");

    await t.decide(t.staff.lead, await t.pendingApproval(id), REJECT);
    await t.untilStatus(id, "NEEDS_HUMAN");
    expect(await refusals()).toHaveLength(2);

    expect(await t.ask(input, "once")).toBe(id);
    await t.instruct(id, { kind: "retry", step: "refund" });
    await eventually(async () => expect((await refusals()).length).toBeGreaterThan(2));
    await t.untilStatus(id, "NEEDS_HUMAN");
    expect(await t.app.db.approval.findMany()).toMatchObject([{ status: "REJECTED" }]);
    expect(await countCalls()).toBe(0);

    // The provider does hear of one that is approved.
    await t.approve(await t.ask(await request(t, 8000)));
    await eventually(async () => expect(await countCalls()).toBe(1));
  });

  it("stays declined in the built-in workflow, under the same key or an instruction to retry", async () => {
    const t = await openDemo();
    const input = await request(t, 9000);
    const id = await t.ask(input, "once");
    await t.decide(t.staff.lead, await t.pendingApproval(id), REJECT);
    await t.untilStatus(id, "DECLINED");

    expect(await t.ask(input, "once")).toBe(id);
    await expect(t.instruct(id, { kind: "retry", step: "refund" })).rejects.toMatchObject({
      code: "conflict",
    });
    expect([await t.paid(), await t.app.db.approval.count(), (await t.notices()).length]).toEqual([[], 1, 1]);
  });

  it("is refused in a new run for a day, and leaves the rest of that order to people for a month", async () => {
    const t = await openDemo();
    const order_id = (await t.order([9000, 9000, 100])).id;
    const asked = { order_id, item_ids: ["item_0"], reason: "damaged" };
    const id = await t.ask(asked);
    await t.decide(t.staff.lead, await t.pendingApproval(id), REJECT);
    await t.untilStatus(id, "DECLINED");
    const ruleFor = async (input: object) => (await t.pendingApproval(await t.ask(input))).rule;
    const ageBy = (days: number) =>
      t.app.db.run.updateMany({
        where: { id },
        data: { updatedAt: new Date(Date.now() - days * 86_400_000) },
      });

    const again = await t.ask({ ...asked, reason: "wrong_item" });
    await t.untilStatus(again, "DECLINED");
    expect((await t.getRun(again)).error.code).toBe("already_rejected");
    expect(await t.app.db.approval.count()).toBe(1);
    expect(await ruleFor({ order_id, item_ids: ["item_1"] })).toBe("rejected_before");
    expect(await ruleFor({ order_id, amount: 4000 })).toBe("rejected_before");

    await ageBy(2);
    expect(await ruleFor(asked)).toBe("rejected_before");
    expect(await t.paid()).toEqual([]);
    await ageBy(31);
    await t.untilStatus(await t.ask({ order_id, item_ids: ["item_2"] }), "SUCCEEDED");
    expect(await t.paid()).toEqual([100]);
  });

  it("is not asked for again for a smaller amount, nor sent from a step that needs no approval", async () => {
    const sent = [];
    const credit = {
      kind: "action",
      name: "credit",
      risk: "low",
      input: z.object({ amount: z.int() }),
      terms: { timeoutMs: 1000, settleMs: 0, dedupeWindowMs: 0, reversibleMs: 0 },
      undo: { kind: "irreversible" },
      async plan(request) {
        const plan = { effects: [{ item: "", request, money: null, reservations: [] }] };
        return { kind: "ok", value: { owner: null, value: { kind: "ok", value: plan } } };
      },
      async send(request) {
        sent.push(request);
        return { kind: "accepted", receipt: { providerRef: "c1", settlement: null } };
      },
    };
    const asks = (amount: number) => () => ({ kind: "act", tool: "credit", args: { amount } });
    const t = await openEngine(
      { ask: asks(90), less: asks(40), sneak: asks(90) },
      { tools: { credit }, step: { tools: ["credit"] } },
    );
    const edges = [
      { from: "ask", on: "denied", to: "less" },
      { from: "less", on: "denied", to: "sneak" },
      ...["ask", "less", "sneak"].map((from) => ({ from, to: "SUCCEEDED" })),
    ];
    await t.publish([{ id: "ask", approval: true }, { id: "less", approval: true }, "sneak"], { edges });
    await t.startWorker();
    const id = await t.start();
    const { id: approvalId, argumentHash } = await eventually(() => t.app.db.approval.findFirstOrThrow());
    await t.app.decide({
      workspaceId: t.workspaceId,
      approvalId,
      argumentHash,
      approver: "staff:1",
      verdict: REJECT,
    });
    await t.untilStatus(id, "DECLINED");
    expect([sent, await t.app.db.approval.count()]).toEqual([[], 1]);
  });
});

it("never pays without a person through a provider that has neither key nor lookup", async () => {
  const t = await openDemo({ worker: false });
  const countCalls = await KINDS.HTTP(t);
  await t.startWorker();
  const id = await t.ask(await request(t, 100));
  expect((await t.pendingApproval(id)).rule).toBe("untraceable");
  expect(countCalls()).toBe(0);
  await t.approve(id);
  await eventually(() => expect(countCalls()).toBe(1));
});
