import { describe, expect, it } from "vitest";
import { z } from "zod";
import { failed, failure, ok } from "@/lib/core/failure";
import { deferred, openEngine } from "@/test/engine";
import { eventually } from "@/test/harness";

const done = { kind: "done", output: {} };
const QUICK = { retry: { initial_ms: 1 } };
const edge = (from: string, to: string, on = "done", fields: object = {}) => ({ from, to, on, ...fields });
const act = (tool: string) => () => ({ kind: "act", tool, args: {} });

/** Tools whose sends land in one list, as `tool` or `tool:what it undoes`. */
function provider(undo: Record<string, object>, refuses: string[] = []) {
  const sent = [];
  const tool = (name: string) => ({
    kind: "action",
    name,
    risk: "low",
    input: z.any(),
    undo: undo[name],
    terms: { timeoutMs: 5000, settleMs: 0, dedupeWindowMs: 0, reversibleMs: 0 },
    plan: async (request) =>
      ok({ owner: null, value: ok({ effects: [{ item: "", request, money: null, reservations: [] }] }) }),
    async send(request) {
      if (refuses.includes(name)) return { kind: "rejected", failure: failure("INVALID_INPUT", "no", "No") };
      sent.push(request.provider_ref ? `${name}:${request.provider_ref}` : name);
      return { kind: "accepted", receipt: { providerRef: name, settlement: null } };
    },
  });
  const names = Object.keys(undo);
  return {
    sent,
    tools: Object.fromEntries(names.map((name) => [name, tool(name)])),
    step: { ...QUICK, tools: names },
  };
}

const IRREVERSIBLE = { kind: "irreversible" };

async function finish(t, status = "SUCCEEDED") {
  await t.startWorker();
  const id = await t.start();
  await t.untilStatus(id, status);
  await t.expectIntactChain(id);
  return id;
}

describe("a loop", () => {
  it("goes round as often as its bound, with a write of its own each time", async () => {
    const shop = provider({ ping: IRREVERSIBLE });
    const t = await openEngine({ ping: act("ping"), after: () => done }, shop);
    const edges = [
      edge("ping", "ping", "done", { max_times: 2 }),
      edge("ping", "after", "limit"),
      edge("after", "SUCCEEDED"),
    ];
    await t.publish(["ping", "after"], { edges });
    await finish(t);
    expect(shop.sent).toEqual(["ping", "ping", "ping"]);
  });

  it("goes to a person at its bound, where it has nowhere else to go", async () => {
    const t = await openEngine({ one: () => done });
    await t.publish(["one"], { edges: [edge("one", "one", "done", { max_times: 1 })] });
    expect((await t.runRow(await finish(t, "NEEDS_HUMAN"))).setback).toContain("loop_limit");
  });
});

it("sleeps through a timer as a row, and a signal does not cut it short", async () => {
  const t = await openEngine({ one: () => done });
  await t.publish([{ id: "wait", uses: undefined, wait_ms: 3_600_000 }, "one"]);
  const id = await finish(t, "WAITING_TIMER");
  const { dueAt } = await t.runRow(id);
  await t.command(id, { kind: "resume" });
  await eventually(async () => expect((await t.eventsOf(id)).at(-1).type).toBe("command.refused"));
  expect(await t.runRow(id)).toMatchObject({ status: "WAITING_TIMER", leaseOwner: null, dueAt });
  await t.hurryUntil(id, "SUCCEEDED");
});

it.each([
  ["spent retries", failed("TRANSIENT", "down", "Down"), "SUCCEEDED"],
  ["a definite error", failed("INVALID_INPUT", "no", "No"), "SUCCEEDED"],
  ["a refusal", failed("POLICY_DENIED", "no", "No"), "DECLINED"],
  ["an unknown error", failed("UNKNOWN", "odd", "Odd"), "NEEDS_HUMAN"],
])("after %s, takes the fallback only if that is safe", async (_, result, status) => {
  const t = await openEngine({ first: () => result, second: () => done }, { step: QUICK });
  const edges = [edge("first", "FAILED"), edge("first", "second", "fallback"), edge("second", "SUCCEEDED")];
  await t.publish(["first", "second"], { edges });
  await finish(t, status);
});

describe("parallel steps", () => {
  function publishJoin(t, branches: (string | object)[], concurrency: number, exits: object[] = []) {
    const join = {
      id: "join",
      uses: undefined,
      branches: branches.map((each) => each.id ?? each),
      concurrency,
    };
    return t.publish([join, ...branches, "after"], {
      edges: [edge("join", "after"), edge("after", "SUCCEEDED"), ...exits],
    });
  }

  it("run no more at a time than their limit, and join with every output", async () => {
    const gates = { a: deferred(), b: deferred(), c: deferred() };
    const started = [];
    const branch = (id: string) => () =>
      started.push(id) && gates[id].promise.then(() => ({ kind: "done", output: id }));
    const after = ({ run: { outputs } }) => ({ kind: "done", output: outputs.a + outputs.b + outputs.c });
    const t = await openEngine({ a: branch("a"), b: branch("b"), c: branch("c"), after });
    await publishJoin(t, ["a", "b", "c"], 2);
    await t.startWorker();
    const id = await t.start();

    await eventually(() => expect(started).toEqual(["a", "b"]));
    gates.b.resolve();
    await eventually(() => expect(started).toEqual(["a", "b", "c"]));
    expect(await t.app.db.attempt.findMany({ select: { step: true } })).toEqual([{ step: "b" }]);
    gates.a.resolve();
    gates.c.resolve();
    await t.untilStatus(id, "SUCCEEDED");
    expect((await t.app.db.attempt.findFirst({ where: { step: "after" } })).payload).toBe('"abc"');
  });

  it("retry only the branch that failed, and let one write and another wait for an answer", async () => {
    const calls = [];
    const shop = provider({ ping: IRREVERSIBLE });
    const handlers = {
      steady: () => calls.push("steady") && done,
      shaky: () => (calls.push("shaky") < 4 ? failed("TRANSIENT", "down", "Down") : done),
      ping: act("ping"),
      asks: ({ answer }) => (answer ? done : { kind: "ask", question: "?", withinMs: 60_000 }),
      after: () => done,
    };
    const t = await openEngine(handlers, shop);
    await publishJoin(t, ["steady", "shaky", "ping", "asks"], 4);
    const id = await finish(t, "WAITING_INPUT");
    await t.answer(id, (await t.runRow(id)).interruptId);
    await t.untilStatus(id, "SUCCEEDED");
    expect(calls).toEqual(["steady", "shaky", "shaky", "shaky"]);
    expect(shop.sent).toEqual(["ping"]);
  });

  it("fail by the join's edges, and pass on no output that does not fit", async () => {
    const t = await openEngine({
      good: () => done,
      bad: () => failed("POLICY_DENIED", "no", "No"),
      after: () => done,
    });
    await publishJoin(t, ["good", "bad"], 2, [edge("join", "CANCELLED", "denied")]);
    await finish(t, "CANCELLED");
    await publishJoin(t, [{ id: "good", output: { type: "string" } }], 2);
    expect((await t.untilStatus(await t.start(), "NEEDS_HUMAN")).setback).toContain("invalid_output");
  });
});

describe("a run that ends badly", () => {
  const undo = {
    hold: { kind: "compensable", tool: "free" },
    book: { kind: "compensable", tool: "free" },
    mail: IRREVERSIBLE,
    edit: { kind: "reconcile_only" },
    free: IRREVERSIBLE,
  };
  const writes = Object.fromEntries(["hold", "mail", "edit", "book"].map((name) => [name, act(name)]));
  const handlers = { ...writes, last: () => failed("INVALID_INPUT", "no", "No") };
  const tasksOf = async (t) => (await t.app.db.task.findMany()).map((task) => task.kind);

  it("takes back what it can in reverse, leaves what it cannot, and has a person square the rest", async () => {
    const shop = provider(undo);
    const t = await openEngine(handlers, shop);
    await finish(t, "FAILED");
    expect(shop.sent).toEqual(["hold", "mail", "edit", "book", "free:book", "free:hold"]);
    expect(await tasksOf(t)).toEqual(["left_standing"]);
  });

  it("makes again, when it is retried, only what was taken back", async () => {
    const shop = provider(undo);
    let tries = 0;
    const t = await openEngine({ ...writes, last: () => (tries++ ? done : handlers.last()) }, shop);
    const id = await finish(t, "FAILED");
    await t.command(id, { kind: "retry", step: "hold" });
    await t.untilStatus(id, "SUCCEEDED");
    expect(shop.sent.slice(6)).toEqual(["hold", "book"]);
  });

  it("goes to a person when the undoing is refused, who may close it", async () => {
    const t = await openEngine(handlers, provider(undo, ["free"]));
    const id = await finish(t, "NEEDS_HUMAN");
    await t.command(id, { kind: "cancel", reason: "By hand" });
    await t.untilStatus(id, "CANCELLED");
    expect(await tasksOf(t)).toEqual(["left_standing", "left_standing", "left_standing"]);
  });
});

it("leaves alone a run whose version it cannot load, and says so", async () => {
  const t = await openEngine({ one: () => done });
  await t.publish(["one", "from_the_future"]);
  await t.startWorker();
  const id = await t.start();
  const task = await eventually(() => t.app.db.task.findFirstOrThrow());
  expect(task).toMatchObject({ kind: "cannot_load", subject: "test@2", runId: id });
  expect(await t.runRow(id)).toMatchObject({ status: "NEW", version: 0 });
});

it("aborts a step's work when another worker has its run", async () => {
  const aborted = deferred();
  const one = ({ signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve(aborted.resolve())));
  const t = await openEngine({ one }, { env: { COUNTERSIGN_LEASE_MS: "900" } });
  await t.startWorker();
  const id = await t.start();
  await eventually(async () => expect((await t.runRow(id)).leaseOwner).not.toBeNull());
  await t.app.db.run.updateMany({ data: { leaseOwner: "other", leaseEpoch: 9, dueAt: new Date(9e12) } });
  await aborted.promise;
  await t.stopWorkers();
  expect(await t.app.db.attempt.count()).toBe(0);
});
