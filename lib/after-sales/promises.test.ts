import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { findBreak } from "@/lib/core/event-chain";
import { formatMoney, sum } from "@/lib/core/money";
import { isEnding } from "@/lib/core/run-status";
import { amountsApproved, assertOpensWhatWasApproved } from "@/test/simulation/edits";
import { PAYMENTS } from "@/test/simulation/provider";
import { World } from "@/test/simulation/world";
import { outcomeOf } from "./refund/outcome";

// SIMULATION_SEED=N replays one history and prints it. SIMULATION_COUNT=N tries more of them.
const { SIMULATION_SEED, SIMULATION_COUNT = "150" } = process.env;
const SEEDS = SIMULATION_SEED ? [Number(SIMULATION_SEED)] : [...Array(Number(SIMULATION_COUNT)).keys()];

const STEPS_OF_CHAOS = 700;
const CLAIMS_MONEY = ["sent", "arrived", "partial"];

const total = (refunds) => sum(refunds.map(({ request }) => request.amount));
const standing = ({ provider }: World) =>
  provider.refunds.filter(({ settlement }) => settlement !== "reversed");
const ofRun = (records, run) => records.filter(({ runId }) => runId === run.id);

/** Each is judged by the provider's books, and not by ours. */
const PROMISES = {
  "never pays twice"(world: World) {
    if (world.isRash) return;
    const keys = world.provider.records.map(({ key }) => key);
    assert.equal(new Set(keys).size, keys.length);
    for (const { run } of world.store.rows) assert(total(ofRun(standing(world), run)) <= run.input.amount);
  },

  "never pays more than was paid"(world: World) {
    if (world.isRash) return;
    for (const { id, amount } of PAYMENTS) {
      assert(total(standing(world).filter(({ request }) => request.payment_id === id)) <= amount);
    }
  },

  "never acts without authority"(world: World) {
    const { provider, store } = world;
    assert.deepEqual(store.sentWhileStopped, []);
    assert.equal(new Set(store.spentTokens.map(({ nonce }) => nonce)).size, store.spentTokens.length);
    for (const { run, signals } of store.rows) {
      const approvals = ofRun(store.spentTokens, run).filter((token) =>
        signals.some(({ body }) => body.token === token),
      );
      assert(total(ofRun(provider.refunds, run)) <= approvals.length * run.input.amount);
      assertOpensWhatWasApproved(world, run);
    }
  },

  "never claims what did not happen"({ provider, store }: World) {
    for (const { run } of store.rows) {
      const told = ofRun(provider.records, run).map(({ request }) => request);
      for (const { kind, amount } of [outcomeOf(run), ...told]) {
        const claimedMinor = CLAIMS_MONEY.includes(kind) ? Number(amount.replace(/\D/g, "")) : 0;
        assert(claimedMinor <= total(ofRun(provider.refunds, run)));
      }
    }
  },

  "never loses a run"({ store }: World) {
    for (const { run, dueAtMs } of store.rows) {
      const isWithPeople = run.status === "NEEDS_HUMAN" || run.progress.paused;
      assert(dueAtMs !== null || isWithPeople || isEnding(run.status));
      assert(
        !isEnding(run.status) ||
          run.effects.every(({ status }) => status === "SUCCEEDED" || status === "FAILED"),
      );
    }
  },

  "can prove all of it"({ provider, store }: World) {
    for (const row of store.rows.filter(({ run, proven }) => run.version !== proven)) {
      assert.equal(findBreak(row.run.id, row.events, row.run.head), null);
      row.proven = row.run.version;
    }
    for (const { runId, key } of provider.records) {
      assert(
        store.rowOf(runId).events.some(({ type, data }) => type === "effect.sending" && data.key === key),
      );
    }
  },
};

/** Once all is quiet, the tracker and the last notice say exactly what the provider has paid. */
function checkEnding(world: World) {
  for (const { run } of world.store.rows) {
    const paid = total(ofRun(standing(world), run));
    const claimOf = ({ kind, amount }) => (CLAIMS_MONEY.includes(kind) ? amount : null);
    const truth = paid ? formatMoney(paid, "USD") : null;
    const outcome = outcomeOf(run);
    assert.equal(claimOf(outcome), truth);
    assert(run.status !== "SUCCEEDED" || paid >= Math.min(...amountsApproved(world, run)));
    assert(outcome.kind !== "partial" || paid < run.input.amount || world.isRash);

    // Unless the shop refused the last notice, or a person closed the run before it went.
    const notice = run.effects.findLast((effect) => !effect.money);
    if (notice?.status !== "SUCCEEDED" || run.status === "CANCELLED") continue;
    assert.equal(claimOf(JSON.parse(notice.request.text)), truth);
  }
}

function simulate(seed: number): World {
  const world = new World(seed);
  let checking = "";
  const check = () => {
    for (const [name, promise] of Object.entries(PROMISES)) {
      checking = name;
      promise(world);
    }
    checking = "the engine runs";
  };
  try {
    for (let step = 0; step < STEPS_OF_CHAOS; step += 1) {
      world.stir();
      check();
    }
    for (let step = 0; world.calm(); step += 1) {
      check();
      assert(step < 3000, "A run does not end");
    }
    checking = "ends in the truth";
    checkEnding(world);
    return world;
  } catch (cause) {
    throw new Error(`Broken: ${checking}. Replay it with SIMULATION_SEED=${seed}`, { cause });
  } finally {
    if (SIMULATION_SEED) console.log(world.log.join("\n"), world.provider.records);
  }
}

it("keeps the six promises through random crashes, delays, duplicates and commands", {
  timeout: 600_000,
}, () => {
  const seen = new Set(SEEDS.flatMap((seed) => [...simulate(seed).seen]));
  if (SIMULATION_SEED) return;
  const hardCases = [
    "run.recovered",
    "run.escalated",
    "lookup.succeeded",
    "run.diverted:reversed",
    "run.diverted:cancelled",
    "run.diverted:turned_up",
    "run.cancel_lapsed",
    "approval.edited",
    "approval.edit_refused",
    "money.held",
    "money.released",
    "command.applied:not_sent",
    "command.applied:retry",
    "command.refused:not_sent",
  ];
  expect(hardCases.filter((event) => !seen.has(event))).toEqual([]);
});

it("replays a seed exactly", () => {
  expect(simulate(7).log).toEqual(simulate(7).log);
});
