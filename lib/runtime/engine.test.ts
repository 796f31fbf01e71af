import { describe, expect, it } from "vitest";
import { z } from "zod";
import { ok } from "@/lib/core/failure";
import { transition } from "@/lib/core/transitions/transition";
import { onRealPostgres } from "@/test/database";
import { deferred, openEngine } from "@/test/engine";
import { eventually } from "@/test/harness";
import { toBatch } from "./store/commit-rows";
import { renewLeases } from "./store/leases";

const done = { kind: "done", output: {} };

const moved = (run, happening: object = done) =>
  transition(run, happening, { startedAtMs: Date.now() }, { nowMs: Date.now(), salt: "salt", jitter: 0 });

function reserving(counter: string, amount: number) {
  const reservations = [{ counter, amount, limit: 100, lasts: "always", whenFull: "replan" }];
  const terms = { timeoutMs: 1, settleMs: 1, dedupeWindowMs: 0, reversibleMs: 0 };
  return {
    kind: "action_permitted",
    tool: "pay",
    slot: "0:",
    generation: 1,
    terms,
    tokens: [],
    effects: [{ item: "", request: {}, money: null, reservations }],
  };
}

describe("a commit", () => {
  it("is refused to a worker whose lease another has taken, and writes nothing", async () => {
    const t = await openEngine({ one: () => done });
    const id = await t.start();
    const [stale] = await t.claim("a", 0);
    const [current] = await eventually(async () =>
      z
        .array(z.any())
        .length(1)
        .parse(await t.claim("b")),
    );

    expect(await t.commit(moved(stale))).toEqual({ kind: "lost" });
    expect(await renewLeases(t.app, "a", [{ row: { id, lease_epoch: 1 } }], 1000)).toEqual(new Set());
    expect(await t.app.db.attempt.count()).toBe(0);
    expect((await t.commit(moved(current))).kind).toBe("committed");
    await t.expectIntactChain(id);
  });

  it("is acknowledged again when it is repeated, and refused from an older version", async () => {
    const t = await openEngine({ one: () => done, two: () => done, three: () => done });
    await t.start();
    const first = moved((await t.claim())[0]);
    await t.commit(first);
    expect((await t.commit(first)).kind).toBe("committed");
    await t.commit(moved(first.run));
    expect((await t.commit(first)).kind).toBe("lost");
    expect(await t.app.db.attempt.count()).toBe(2);
  });

  it("shares one transaction with its neighbours", async () => {
    const t = await openEngine({ one: () => done });
    await Promise.all(Array.from({ length: 50 }, t.start));
    await Promise.all((await t.claim()).map((run) => t.commit(moved(run))));
    const rows = await t.app.db.$queryRaw`SELECT count(*)::int AS attempts FROM attempts GROUP BY xmin::text`;
    expect(rows).toEqual([{ attempts: 50 }]);
  });

  it("fails alone when its data is bad", async () => {
    const t = await openEngine({ one: () => done });
    await Promise.all(Array.from({ length: 9 }, t.start));
    const bad = { ...done, summary: { reference: "\u0000" } };
    const commits = (await t.claim()).map((run, index) => t.commit(moved(run, index === 4 ? bad : done)));
    const fates = (await Promise.allSettled(commits)).map((fate) => fate.value?.kind ?? "error");
    expect(fates).toEqual(Array(9).fill("committed").with(4, "error"));
  });

  it("sees what its neighbours reserve, and as a loser writes nothing", async () => {
    const t = await openEngine({ one: () => done });
    await Promise.all([t.start(), t.start(), t.start()]);
    const runs = await t.claim();
    const verdicts = await Promise.all(
      runs.map((run, index) => t.commit(moved(run, reserving("c", [70, 70, 30][index])))),
    );
    expect(verdicts).toMatchObject([
      { kind: "committed" },
      { kind: "full", counters: ["c"] },
      { kind: "committed" },
    ]);
    expect(await t.app.db.effect.count()).toBe(2);
    expect(await t.eventsOf(runs[1].id)).toHaveLength(1);
  });

  it.skipIf(!onRealPostgres)(
    "waits for a reservation that another transaction has yet to commit",
    async () => {
      const t = await openEngine({ one: () => done });
      await Promise.all([t.start(), t.start()]);
      const [first, second] = await t.claim();
      let racing: Promise<unknown>;
      await t.app.db.$transaction(async (tx) => {
        const batch = JSON.stringify(toBatch([moved(first, reserving("c", 70))]));
        await tx.$queryRaw`SELECT commit_transitions(${batch}::jsonb)`;
        racing = t.commit(moved(second, reserving("c", 70)));
        await eventually(async () =>
          expect(await t.app.db.$queryRaw`SELECT 1 FROM pg_locks WHERE NOT granted`).not.toEqual([]),
        );
      });
      expect(await racing).toEqual({ kind: "full", counters: ["c"] });
    },
  );

  it("leaves records that the database will not let anyone change", async () => {
    const t = await openEngine({ one: () => done });
    await t.start();
    await t.commit(moved((await t.claim())[0]));
    await expect(t.app.db.$executeRaw`UPDATE attempts SET result = ''`).rejects.toThrow(
      "attempts is append-only",
    );
    await expect(t.app.db.$executeRaw`DELETE FROM events`).rejects.toThrow("events is append-only");
  });
});

describe("a wait", () => {
  const ask = { kind: "ask", question: "?", withinMs: 60_000 };

  it("takes one answer, and only to the question that is open", async () => {
    const t = await openEngine({ one: ({ answer }) => (answer ? { kind: "done", output: answer } : ask) });
    const stop = await t.startWorker();
    const id = await t.start();
    const { interruptId } = await t.untilStatus(id, "WAITING_INPUT");
    await stop();

    expect(await t.answer(id, "another")).toBe("closed");
    const fates = await Promise.all(
      ["first", "first", "second"].map((sender) => t.answer(id, interruptId, sender)),
    );
    expect(fates).toEqual(["delivered", "duplicate", "closed"]);
    await t.startWorker();
    await t.untilStatus(id, "SUCCEEDED");
    expect((await t.app.db.attempt.findFirst({ where: { result: "succeeded" } })).payload).toBe('"first"');
  });

  it("cannot be slept on after an answer that comes while the run is leased", async () => {
    const t = await openEngine({ one: () => ask });
    const id = await t.start();
    await t.commit(moved((await t.claim())[0], ask));
    await t.app.db.run.updateMany({ data: { dueAt: new Date(0) } });
    const [woken] = await t.claim();
    await t.answer(id, woken.progress.interrupt.id);
    expect(await t.commit(moved(woken, { kind: "rested" }))).toEqual({ kind: "signalled" });
  });

  it("ends the run when nobody answers, and finishes on its own version when someone does", async () => {
    const brief = await openEngine({ one: () => ({ ...ask, withinMs: 50 }) });
    await brief.startWorker();
    await brief.untilStatus(await brief.start(), "CANCELLED");

    const t = await openEngine({ one: ({ answer }) => (answer ? done : ask), two: () => done });
    await t.startWorker();
    const id = await t.start();
    const { interruptId } = await t.untilStatus(id, "WAITING_INPUT");
    expect(await t.publish(["one"])).toBe(2);
    await t.answer(id, interruptId);
    expect(await t.untilStatus(id, "SUCCEEDED")).toMatchObject({ workflowVersion: 1, step: "two" });
  });
});

describe("a worker", () => {
  it("keeps its lease through a step that outlasts it", async () => {
    const step = deferred();
    let calls = 0;
    const t = await openEngine(
      { one: () => ++calls && step.promise },
      { env: { COUNTERSIGN_LEASE_MS: "1500" } },
    );
    await Promise.all([t.startWorker(), t.startWorker()]);
    const id = await t.start();
    const firstEnd = await eventually(async () => z.date().parse(calls && (await t.runRow(id)).dueAt));
    await eventually(async () => expect((await t.runRow(id)).dueAt - firstEnd).toBeGreaterThan(2000));
    step.resolve(done);
    expect(await t.untilStatus(id, "SUCCEEDED")).toMatchObject({ leaseEpoch: 1 });
    expect(calls).toBe(1);
  });

  it("finishes the step in hand when it stops, and hands the run back", async () => {
    const step = deferred();
    const t = await openEngine({ one: () => step.promise, two: () => done });
    const stop = await t.startWorker();
    const id = await t.start();
    await eventually(async () => expect((await t.runRow(id)).leaseOwner).not.toBeNull());
    const stopping = stop();
    step.resolve(done);
    await stopping;
    expect(await t.runRow(id)).toMatchObject({ leaseOwner: null });
    await t.startWorker();
    await t.untilStatus(id, "SUCCEEDED");
    expect((await t.eventsOf(id)).map((event) => event.type)).not.toContain("run.recovered");
  });

  it("does not wait for a slow step when it stops, and that counts as no crash", async () => {
    const signals = [];
    const t = await openEngine({
      one: ({ signal }) => (signals.push(signal) === 1 ? new Promise(() => {}) : done),
    });
    const stop = await t.startWorker();
    const id = await t.start();
    await eventually(() => expect(signals).toHaveLength(1));
    await stop();
    expect([signals[0].aborted, (await t.runRow(id)).leaseOwner]).toEqual([true, null]);
    await t.startWorker();
    expect((await t.untilStatus(id, "SUCCEEDED")).progress).not.toHaveProperty("recoveries");
  });

  it("aborts a step that takes too long, and keeps every attempt", async () => {
    const signals = [];
    const one = ({ signal }) => (signals.push(signal) === 1 ? new Promise(() => {}) : done);
    const t = await openEngine({ one }, { step: { timeout_ms: 50, retry: { initial_ms: 1 } } });
    await t.startWorker();
    await t.untilStatus(await t.start(), "SUCCEEDED");
    expect(signals[0].aborted).toBe(true);
    const attempts = await t.app.db.attempt.findMany({ orderBy: { version: "asc" } });
    expect(attempts.map((attempt) => attempt.result)).toEqual(["failed", "succeeded"]);
  });

  it.each([
    ["throws", () => JSON.parse("{")],
    ["returns what cannot be stored", () => ({ ...done, summary: { reference: "\u0000" } })],
  ])("gives a person a run whose step %s", async (_, one) => {
    const t = await openEngine({ one });
    await t.startWorker();
    const id = await t.start();
    await t.untilStatus(id, "NEEDS_HUMAN");
    await t.expectIntactChain(id);
  });

  it.skipIf(!onRealPostgres)("hears of work again after its connections are cut", async () => {
    const t = await openEngine({ one: () => done });
    let heard = 0;
    await t.app.listener.subscribe("topic", () => heard++);
    await t.startWorker();
    await t.app.db.$queryRaw`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`;
    await eventually(() => expect(heard).toBe(1));
    t.app.notifier.now(["topic"]);
    await eventually(() => expect(heard).toBe(2));
    await t.untilStatus(await t.start(), "SUCCEEDED");
  });
});

describe("the gateway", () => {
  const input = z.object({ owner: z.string() });
  const calls = [];
  const tools = {
    read: { kind: "read", input, read: async ({ owner }) => ok({ owner, value: "secret" }) },
    unlisted: { kind: "read", input, read: async () => calls.push("unlisted") },
    pay: { kind: "action", risk: "money", input, plan: async () => calls.push("pay") },
  };

  it.each([
    ["tool_not_listed", (step) => step.read("unlisted", { owner: "ada" }, z.any()), "DECLINED"],
    ["invalid_arguments", (step) => step.read("read", {}, z.any()), "FAILED"],
    ["not_owner", (step) => step.read("read", { owner: "bob" }, z.any()), "DECLINED"],
    ["no_approval_step", () => ({ kind: "act", tool: "pay", args: { owner: "ada" } }), "NEEDS_HUMAN"],
  ])("refuses and records %s", async (code, one, status) => {
    const t = await openEngine({ one }, { tools, step: { tools: ["read", "pay"] } });
    await t.startWorker();
    const id = await t.start();
    await t.untilStatus(id, status);
    expect((await t.eventsOf(id)).find((event) => event.type === "gateway.refused").data.code).toBe(code);
    expect(calls).toEqual([]);
  });
});
