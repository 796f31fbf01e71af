import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { failure } from "@/lib/core/failure";
import { Parameters } from "../document/parameters";
import { Lane } from "./lane";

const TIMED_OUT = { kind: "unknown", failure: failure("TRANSIENT", "timeout", "No answer.") };

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

function openLane(limits: object) {
  const lane = new Lane(Parameters.parse(limits));
  const started: { operation: string; end(answer?: object): void }[] = [];
  const call = (operation: string, first = false) =>
    lane.run(
      { operation, waitMs: lane.limits.queue_wait_ms, first },
      () =>
        new Promise((resolve) =>
          started.push({ operation, end: (answer = { kind: "ok" }) => resolve(answer) }),
        ),
    );
  return { lane, call, started, names: () => started.map(({ operation }) => operation) };
}

it("bounds the calls in flight, and lets a write go ahead of waiting reads", async () => {
  const { call, started, names } = openLane({ max_in_flight: 2 });
  for (const name of ["a", "b", "c", "d"]) void call(name);
  void call("write", true);
  await vi.advanceTimersByTimeAsync(0);
  expect(names()).toEqual(["a", "b"]);
  for (const { end } of started) end();
  await vi.advanceTimersByTimeAsync(0);
  expect(names()).toEqual(["a", "b", "write", "c"]);
});

it("answers busy at once past the queue's bound, and after 5 s within it", async () => {
  const { lane, call, names } = openLane({ max_in_flight: 1, max_queued: 1 });
  const busy = { kind: "not_sent", failure: { code: "connector_busy", costless: true } };
  void call("a");
  const queued = call("b");
  expect(await call("c")).toMatchObject(busy);
  await vi.advanceTimersByTimeAsync(4999);
  expect(lane.report()).toMatchObject({ inFlight: 1, queued: 1 });
  expect(lane.slowerThan(100)).toBe(2);
  await vi.advanceTimersByTimeAsync(1);
  expect(await queued).toMatchObject(busy);
  expect(names()).toEqual(["a"]);
});

it("turns its queue away when the breaker opens, and says for how long", async () => {
  const { call, started, names } = openLane({ max_in_flight: 1, breaker: { failures: 1 } });
  void call("a");
  const queued = call("b");
  await vi.advanceTimersByTimeAsync(0);
  started[0].end(TIMED_OUT);
  expect(await queued).toMatchObject({
    failure: { code: "connector_down", retryAfterMs: 30_000, costless: true },
  });

  await vi.advanceTimersByTimeAsync(30_000);
  for (const name of ["probe", "next"]) void call(name);
  await vi.advanceTimersByTimeAsync(0);
  expect(names()).toEqual(["a", "probe"]);
});

it.each([
  ["rejected", failure("INVALID_INPUT", "not_found", "")],
  ["not_sent", failure("RATE_LIMIT", "rate_limited", "")],
  ["not_sent", failure("TRANSIENT", "vault_unavailable", "")],
  ["unknown", failure("TRANSIENT", "abandoned", "")],
])("does not blame the provider for %s %o", async (kind, cause) => {
  const { lane } = openLane({ breaker: { failures: 1 } });
  await lane.run({ operation: "a", waitMs: 0, first: false }, async () => ({ kind, failure: cause }));
  expect(lane.report().breaker).toBe("closed");
});

it("leaves a write in doubt, though its timeout opens the breaker", async () => {
  const { lane } = openLane({ breaker: { failures: 1 } });
  expect(await lane.run({ operation: "pay", waitMs: 0, first: true }, async () => TIMED_OUT)).toBe(TIMED_OUT);
  expect(lane.report().breaker).toBe("open");
});
