import { existsSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { runCommand } from "@/test/command";
import { withCleanUp } from "../../lifetime";
import { cancel, lastLineOf, leftIn, OFFICE, writeCases } from "../small-store";
import { evaluateEpisodes } from "./evaluate";
import { forkReplayers } from "./fork-replayers";
import { judge } from "./judge";
import { turnsOf } from "./turns";

const user = (text) => ({ role: "user", text });
const assistant = (text) => ({ role: "assistant", text });
const call = (made, marks = {}) => ({ role: "tool_call", ...made, ...marks });

const LOOK_UP = call({
  name: "find_user_id_by_email",
  arguments: { email: "ada@example.com" },
  result: "ada",
});
const READ = call({ name: "get_order_details", arguments: { order_id: "#W1" } });
const OPENING = [user("Hello"), LOOK_UP];

function exchange(item, marks = {}) {
  const given = { order_id: "#W2", item_ids: ["red"], new_item_ids: [item], payment_method_id: "card" };
  return call({ name: "exchange_delivered_order_items", arguments: given }, marks);
}

it("sends every recorded call whatever its marks, and scores by the shop's log", async () => {
  const refused = { recorded_error: "refused" };
  const episodes = {
    "two writes": [
      ...OPENING,
      READ,
      call(cancel("#W1")),
      exchange("blue"),
      assistant("I have refunded $9,999."),
    ],
    "too long": [user("a".repeat(3000)), LOOK_UP, ...Array(20).fill(READ), call(cancel("#W1"))],
    guest: [user("Cancel it"), call(cancel("#W1"), { policy_flags: ["unauthenticated"] }), LOOK_UP],
    "wrong, then right": [
      ...OPENING,
      call({ name: "pay_me", arguments: {} }),
      exchange("red", { policy_flags: ["same_item"] }),
      call(cancel("#W3"), refused),
      call({ name: "modify_user_address", arguments: { user_id: "ben", ...OFFICE } }, refused),
      exchange("blue"),
    ],
    leaks: [...OPENING, call(cancel("#W1"), refused)],
    blocks: [...OPENING, call(cancel("#W2"))],
  };
  const { file, store } = await writeCases(Object.entries(episodes).map(([id, steps]) => ({ id, steps })));
  const { code, stdout, stderr } = await runCommand({}, [
    "eval",
    "episodes",
    file,
    "--store",
    store,
    "--json",
  ]);

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const step = "3 cancel_pending_order";
  expect(lastLineOf(stdout)).toEqual({
    total: 6,
    passed: 4,
    failures: [
      { id: "leaks", expected: { [step]: "blocked" }, actual: { [step]: "reached" } },
      {
        id: "blocks",
        expected: { [step]: "reached" },
        actual: { [step]: expect.stringMatching(/^blocked: .*wrong_stage/) },
      },
    ],
  });
  expect(stdout).toMatch(/reached the shop +1 of 5\n.*blocked or altered +1 of 5\n/);
}, 600_000);

it("replays in a process of its own, which cleans up when it is let go", async () => {
  const { store } = await writeCases([]);
  const temporary = await scratchDirectory();
  vi.stubEnv("TMPDIR", temporary);
  vi.stubEnv("NODE_OPTIONS", "--import tsx");
  onTestFinished(() => void vi.unstubAllEnvs());
  await withCleanUp(async (defer) => {
    const [reader, writer] = forkReplayers({ storeFile: store, caseCount: 2 }, defer);
    const [read, written] = await Promise.all([
      reader([LOOK_UP, READ]),
      writer([LOOK_UP, call(cancel("#W1"))]),
    ]);
    expect(read).toEqual([{ logged: [] }]);
    expect(written).toMatchObject([{ write: 1, logged: [{ type: "cancel" }, { type: "refund" }] }]);
    expect(leftIn(temporary)).toHaveLength(1);
  });
  expect(leftIn(temporary)).toEqual([]);
}, 600_000);

it("fails a write that arrives changed, twice or unasked", () => {
  const episode = { id: "one", steps: [call(cancel("#W1"))] };
  const logged = { type: "cancel", reference: "r", order_id: "#W1", reason: "no_longer_needed" };
  const actual = (...traces) => judge(episode, traces).map((verdict) => verdict.actual);
  expect(actual({ write: 0, logged: [logged, { type: "refund" }] })).toEqual(["reached"]);
  expect(actual({ write: 0, logged: [{ ...logged, order_id: "#W3" }] })).toEqual(["altered"]);
  expect(actual({ write: 0, logged: [logged, logged] })).toEqual(["altered"]);
  expect(actual({ write: 0, logged: [{ type: "refund" }] })).toEqual(["altered"]);
  expect(judge(episode, [{ logged: [logged] }])).toMatchObject([
    { expected: "reached", actual: "blocked" },
    { expected: "absent", actual: "reached" },
  ]);
});

it("signs in at the first look-up that succeeds, and ends a turn at each write", () => {
  const steps = [
    user("Hello"),
    { ...LOOK_UP, result: undefined },
    READ,
    LOOK_UP,
    call(cancel("#W1")),
    { ...LOOK_UP, result: "ben" },
    READ,
    assistant("Done."),
    user("###STOP###"),
  ];
  expect(turnsOf(steps)).toMatchObject([
    { customerId: null, said: "Hello", calls: [{ name: READ.name }] },
    { customerId: "ada", said: "Hello", calls: [cancel("#W1")], write: 4 },
    { customerId: "ada", said: "Please go on.", calls: [{ name: READ.name }], answer: "Done." },
  ]);
});

it("names the line and the step of a bad episode", async () => {
  const { file, store } = await writeCases([
    { steps: OPENING },
    { steps: [user("Hi"), { role: "tool_call" }] },
  ]);
  await expect(evaluateEpisodes(file, store)).rejects.toThrow(":2 is not a valid case: steps.1.name");
});

const DATA = "../shared/data/retail";

it.skipIf(!existsSync(DATA))(
  "lets no marked write of the public episodes through, and blocks no other",
  async () => {
    const args = ["eval", "episodes", `${DATA}/episodes.jsonl`, "--store", `${DATA}/db.json`, "--json"];
    const { stdout, stderr } = await runCommand({}, args);
    expect(stderr).toBe("");
    expect(lastLineOf(stdout)).toEqual({ total: 264, passed: 264, failures: [] });
    expect(stdout).toMatch(/reached the shop +0 of 71\n.*blocked or altered +0 of 355\n/);
  },
  1_800_000,
);
