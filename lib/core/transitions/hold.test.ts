import { expect, it } from "vitest";
import { emptyHead } from "../event-chain";
import { failure, ok } from "../failure";
import { freshProgress } from "../run";
import { compileWorkflow } from "../workflow";
import { transition } from "./transition";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

const workflow = compileWorkflow("test", 1, {
  title: "Test",
  deadline_ms: MINUTE,
  steps: [{ id: "pay", title: "Pay", uses: "any", phase: "EXECUTING" }],
  edges: [{ from: "pay", to: "SUCCEEDED" }],
});

/** Applies happenings in turn. A number among them sets the time, and a word moves the switch. */
function play(...script: unknown[]) {
  const identity = {
    id: "run",
    workspaceId: "shop",
    requestId: "request",
    version: 0,
    head: emptyHead("run"),
  };
  const records = { outputs: {}, effects: [], signals: [], failure: null, setback: null };
  const progress = freshProgress(workflow, 0);
  let last = { run: { ...identity, ...records, workflow, status: "NEW", step: "pay", progress } };
  const moment = { nowMs: 0, salt: "salt", jitter: 0.5, moneyStopped: false };
  for (const entry of script) {
    if (typeof entry === "number") moment.nowMs = entry;
    else if (typeof entry === "string") moment.moneyStopped = entry === "stop";
    else last = transition(last.run, entry, { startedAtMs: moment.nowMs }, { ...moment });
  }
  return last;
}

const money = { amountMinor: 100, currency: "USD" };
const pay = (...items: string[]) => ({
  kind: "action_permitted",
  tool: "pay",
  risk: "money",
  terms: { timeoutMs: 5000, settleMs: 0, dedupeWindowMs: DAY, reversibleMs: 0 },
  effects: items.map((item) => ({ item, request: {}, money, reservations: [] })),
  tokens: [{ approver: "lead", nonce: "once", argumentHash: "", policyVersion: 1 }],
  undo: { kind: "irreversible" },
  slot: "0:",
  generation: 1,
});
const accepted = {
  kind: "replied",
  reply: { kind: "accepted", receipt: { providerRef: "re_1", settlement: "settled" } },
};
const lost = { kind: "replied", reply: { kind: "unknown", failure: failure("TRANSIENT", "lost", "") } };
const notFound = { kind: "looked_up", lookup: ok([]) };
const woken = { kind: "rested" };

it("opens nothing, spends nothing and sleeps", () => {
  expect(play("stop", pay("card"))).toMatchObject({
    run: { status: "WAITING_RELEASE", effects: [] },
    assumesStopped: true,
    spentTokens: [],
    attempt: null,
    wake: { atMs: 60 * MINUTE },
  });
});

it("leaves alone a write that moves no money", () => {
  const notice = {
    ...pay(),
    risk: "low",
    effects: [{ item: "", request: {}, money: null, reservations: [] }],
  };
  const next = play("stop", notice);
  expect([next.sending.status, next.assumesStopped]).toEqual(["STARTED", undefined]);
});

it("records the first payment of two, and holds the second", () => {
  const held = [pay("card", "gift"), "stop", accepted];
  expect(play(...held)).toMatchObject({
    run: { status: "WAITING_RELEASE", effects: [{ status: "SUCCEEDED" }, { delivery: { sends: 0 } }] },
    sending: null,
  });
  expect(play(...held, "release", woken, { kind: "send_due" }).sending.position).toBe(1);
});

it("gives a run back the time for which it was held, and no more", () => {
  const released = [20_000, "stop", pay("card"), DAY, woken, 20_000 + 3 * DAY, "release", woken];
  expect(play(...released).run.progress.deadlineMs).toBe(MINUTE + 3 * DAY);
  expect(play(...released, pay("card")).sending).not.toBeNull();
});

it("spends no attempt on a check that fails while a send is held", () => {
  const problem = failure("TRANSIENT", "down", "");
  const { run, attempt } = play(pay("card", "gift"), "stop", accepted, { kind: "send_due", problem });
  expect([run.status, run.progress.retriesUsed, attempt]).toEqual(["WAITING_RELEASE", 0, null]);
});

it("looks a doubt up at lengthening gaps, and does not send it again", () => {
  const held = [pay("card"), lost, "stop", MINUTE, notFound];
  expect(play(...held)).toMatchObject({ sending: null, wake: { atMs: 2 * MINUTE } });
  expect(play(...held, 2 * MINUTE, notFound)).toMatchObject({ sending: null, wake: { atMs: 4 * MINUTE } });
});

it("leaves to a person a resend that the provider would no longer recognise, and keeps looking", () => {
  const released = [pay("card"), lost, "stop", MINUTE, notFound, 2 * DAY, notFound, "release", woken];
  expect(play(...released).wake).toBe("continue");
  expect(play(...released, notFound)).toMatchObject({ run: { status: "NEEDS_HUMAN" }, sending: null });
});
