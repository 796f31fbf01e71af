import { describe, expect, it } from "vitest";
import { emptyHead } from "../event-chain";
import { failed, failure, ok } from "../failure";
import { recoveryOf } from "../recovery";
import { freshProgress } from "../run";
import { compileWorkflow } from "../workflow";
import { transition } from "./transition";

function newRun(changes: object = {}) {
  const step = { title: "Step", uses: "any", phase: "EXECUTING", output: { type: "object" } };
  const workflow = compileWorkflow("test", 1, {
    title: "Test",
    steps: [{ id: "pay", ...step }],
    edges: [
      { from: "pay", to: "SUCCEEDED" },
      { from: "pay", on: "again", to: "pay" },
    ],
    ...changes,
  });
  const identity = {
    id: "run",
    workspaceId: "shop",
    requestId: "request",
    version: 0,
    head: emptyHead("run"),
  };
  const records = { outputs: {}, effects: [], signals: [], failure: null, setback: null };
  return {
    ...identity,
    ...records,
    workflow,
    status: "NEW",
    step: "pay",
    progress: freshProgress(workflow, 0),
  };
}

/** Applies happenings in turn. A number among them sets the time. */
function play(script: unknown[], start = newRun()) {
  let nowMs = 0;
  let last = { run: start };
  for (const entry of script) {
    if (typeof entry === "number") nowMs = entry;
    else last = transition(last.run, entry, { startedAtMs: nowMs }, { nowMs, salt: "salt", jitter: 0.5 });
  }
  return last;
}

const times = (count: number, ...entries: unknown[]) => Array.from({ length: count }, () => entries).flat();

describe("a step's failure", () => {
  const transient = failed("TRANSIENT", "timeout", "Slow");
  const repairable = failed("INVALID_INPUT", "bad", "Bad", { retryable: true });

  it.each([
    ["a transient one backs off", [transient], "RETRY_WAIT", { atMs: 500 }],
    ["the fourth backs off further", times(4, transient), "RETRY_WAIT", { atMs: 4000 }],
    ["the fifth goes to a person", times(5, transient), "NEEDS_HUMAN", "never"],
    [
      "a rate limit is honoured",
      [failed("RATE_LIMIT", "busy", "", { retryAfterMs: 9000 })],
      "RETRY_WAIT",
      { atMs: 9500 },
    ],
    ["bad output is repaired twice", times(2, repairable), "RETRY_WAIT", { atMs: 1000 }],
    ["and no more", times(3, repairable), "NEEDS_HUMAN", "never"],
    ["a definite error fails the run", [failed("INVALID_INPUT", "bad", "")], "FAILED", "never"],
    [
      "missing input is waited for",
      [failed("NEED_INPUT", "which", "")],
      "WAITING_INPUT",
      { atMs: 604_800_000 },
    ],
    [
      "a doubt with no effect is for a person",
      [failed("SIDE_EFFECT_UNKNOWN", "odd", "")],
      "NEEDS_HUMAN",
      "never",
    ],
    ["a refusal declines it", [failed("POLICY_DENIED", "no", "")], "DECLINED", "never"],
    [
      "an unknown one is never retried",
      [failed("UNKNOWN", "odd", "", { retryable: true })],
      "NEEDS_HUMAN",
      "never",
    ],
    ["output that does not fit is not passed on", [{ kind: "done", output: 1 }], "NEEDS_HUMAN", "never"],
    ["nor an outcome with no edge", [{ kind: "done", output: {}, outcome: "odd" }], "NEEDS_HUMAN", "never"],
  ])("%s", (_, script, status, wake) => {
    expect(play(script)).toMatchObject({ run: { status, outputs: {} }, wake });
  });

  it("draws on one budget for the whole run", () => {
    const again = { kind: "done", output: {}, outcome: "again" };
    const { run } = play([...times(2, transient, again), transient], newRun({ retry_budget: 2 }));
    expect(run.setback).toMatchObject({ code: "budget_exhausted", cause: { code: "timeout" } });
  });
});

it("hands a run that goes round and round to a person", () => {
  const again = { kind: "done", output: {}, outcome: "again" };
  expect(play(times(19, again)).run.status).toBe("EXECUTING");
  expect(play(times(20, again)).run.setback.code).toBe("too_many_steps");
});

it("hands a person a run that keeps killing its worker, but not one that gets on between crashes", () => {
  const crash = { kind: "taken_over" };
  const again = { kind: "done", output: {}, outcome: "again" };
  expect(play(times(10, crash))).toMatchObject({
    run: { setback: { code: "kills_workers" } },
    wake: "never",
  });
  expect(play([{ kind: "done", output: {} }, ...times(10, crash)]).run.status).toBe("NEEDS_HUMAN");
  expect(play(times(3, ...times(9, crash), again)).run.status).toBe("EXECUTING");
});

it("stops retrying at the step's deadline, and takes no step past the run's", () => {
  const steps = [{ id: "pay", title: "Step", uses: "any", phase: "EXECUTING", deadline_ms: 1200 }];
  const slow = failed("TRANSIENT", "timeout", "Slow");
  expect(play([slow, 500, slow], newRun({ steps })).run.setback.code).toBe("deadline_exceeded");
  const again = { kind: "done", output: {}, outcome: "again" };
  expect(play([999, again], newRun({ deadline_ms: 1000 })).run.status).toBe("EXECUTING");
  expect(play([1000, again], newRun({ deadline_ms: 1000 })).run.setback.code).toBe("deadline_exceeded");
});

describe("an effect", () => {
  const open = (dedupeWindowMs = 60_000) => ({
    kind: "action_permitted",
    tool: "pay",
    terms: { timeoutMs: 5000, settleMs: 3000, dedupeWindowMs, reversibleMs: 0 },
    effects: [{ item: "card", request: {}, money: null, reservations: [] }],
    tokens: [],
    undo: { kind: "irreversible" },
    slot: "0:",
    generation: 1,
  });
  const reply = (kind: string, kindOfFailure = "TRANSIENT") => ({
    kind: "replied",
    reply: { kind, failure: failure(kindOfFailure, kind, "") },
  });
  const receipt = { providerRef: "re_1", settlement: "settled" };
  const found = (...receipts: object[]) => ({ kind: "looked_up", lookup: ok(receipts) });
  const lost = [open(), reply("unknown")];
  const lookupDown = { kind: "looked_up", lookup: failed("TRANSIENT", "down", "") };
  const resent = [...lost, 10_000, found()];

  it.each([
    ["is sent once it is open", [open()], "STARTED", "EXECUTING", true],
    ["fails on a rejection", [open(), reply("rejected", "INVALID_INPUT")], "FAILED", "FAILED", false],
    ["stays open when it was not sent", [open(), reply("not_sent")], "STARTED", "RETRY_WAIT", false],
    ["is in doubt with no answer", lost, "UNKNOWN", "RECONCILING", false],
    ["is in doubt after a takeover", [open(), { kind: "taken_over" }], "UNKNOWN", "RECONCILING", false],
    ["is settled by one match", [...lost, found(receipt)], "SUCCEEDED", "SUCCEEDED", false],
    ["goes to a person on two", [...lost, found(receipt, receipt)], "UNKNOWN", "NEEDS_HUMAN", false],
    ["learns nothing from an early empty lookup", [...lost, 9999, found()], "UNKNOWN", "RECONCILING", false],
    ["is resent after a conclusive one", resent, "STARTED", "EXECUTING", true],
    [
      "but not without idempotency",
      [open(0), reply("unknown"), 10_000, found()],
      "UNKNOWN",
      "NEEDS_HUMAN",
      false,
    ],
    ["nor when the key may lapse on the way", [...lost, 50_000, found()], "UNKNOWN", "NEEDS_HUMAN", false],
    ["nor on a lookup that failed", [...lost, 600_000, lookupDown], "UNKNOWN", "NEEDS_HUMAN", false],
    [
      "takes no later rejection as proof",
      [...resent, reply("rejected", "INVALID_INPUT")],
      "UNKNOWN",
      "RECONCILING",
      false,
    ],
  ])("%s", (_, script, effectStatus, runStatus, sends) => {
    const { run, sending } = play(script);
    expect([run.effects[0].status, run.status, sending !== null]).toEqual([effectStatus, runStatus, sends]);
  });

  it("keeps its key from one send to the next, and takes another for another request", () => {
    const { key } = play([open()]).sending;
    expect(play([open(), reply("not_sent"), { kind: "send_due" }]).sending.key).toBe(key);
    expect(play([open()], { ...newRun(), requestId: "another" }).sending.key).not.toBe(key);
  });

  it("is not opened past the run's deadline", () => {
    const { run, sending } = play([1000, open()], newRun({ deadline_ms: 1000 }));
    expect([run.setback.code, run.effects, sending]).toEqual(["deadline_exceeded", [], null]);
  });

  it("is recovered in one of four ways", () => {
    const { run } = play([open()]);
    const late = { body: { kind: "evidence", key: run.effects[0].key, receipt } };
    const waiting = play([open(), reply("not_sent")]).run;
    const runs = [newRun(), { ...run, signals: [late] }, run, waiting];
    expect(runs.map((each) => recoveryOf(each, 0))).toEqual(["run", "advance", "reconcile", "sleep"]);
  });

  it("changes nothing in the snapshot that it is given", () => {
    const { run } = play(lost);
    const before = JSON.stringify(run);
    play([found(receipt)], run);
    expect(JSON.stringify(run)).toBe(before);
  });
});
