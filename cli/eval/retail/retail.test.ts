import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { refusal, runCommand, spawnCommand } from "@/test/command";
import { CANCEL_TASK, cancel, lastLineOf, leftIn, OFFICE, writeCases } from "../small-store";
import { evaluateRetail } from "./send-actions";

it("compares every record, starts each task afresh, ignores DATABASE_URL, and leaves nothing", async () => {
  const unchanged = { user_id: "ada", expected_changes: {} };
  const moveBen = { name: "modify_user_address", arguments: { user_id: "ben", ...OFFICE } };
  const { file, store } = await writeCases([
    // More than there are rigs, so that some follow another on the same one.
    ...Array.from({ length: 6 }, () => CANCEL_TASK),
    { ...unchanged, id: "another's", actions: [cancel("#W3"), moveBen] },
    { ...CANCEL_TASK, id: "missing", actions: [cancel("#W2")] },
    {
      ...unchanged,
      id: "unexpected",
      actions: [{ ...cancel("#W1"), expected_error: "It is sent all the same" }],
    },
  ]);
  const TMPDIR = await scratchDirectory();
  const variables = { TMPDIR, DATABASE_URL: "not even an address" };
  const { code, stdout, stderr } = await runCommand(variables, [
    "eval",
    "retail",
    file,
    "--store",
    store,
    "--json",
  ]);

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(lastLineOf(stdout)).toMatchObject({
    total: 9,
    passed: 7,
    failures: [
      {
        id: "missing",
        expected: { "orders.#W1.status": "cancelled" },
        actual: {
          "orders.#W1.status": "pending",
          refused: [expect.stringMatching(/^cancel_pending_order: /)],
        },
      },
      {
        id: "unexpected",
        expected: { "orders.#W1.status": "pending" },
        actual: { "orders.#W1.status": "cancelled" },
      },
    ],
  });
  expect(leftIn(TMPDIR)).toEqual([]);
}, 600_000);

it("cleans up when it is interrupted", async () => {
  const { file, store } = await writeCases(Array.from({ length: 1000 }, () => CANCEL_TASK));
  const TMPDIR = await scratchDirectory();
  const command = spawnCommand({ TMPDIR }, ["eval", "retail", file, "--store", store]);
  await expect.poll(() => leftIn(TMPDIR), { timeout: 60_000 }).toHaveLength(1);
  expect(await command.kill("SIGINT")).toEqual(refusal("stopped before its end"));
  expect(leftIn(TMPDIR)).toEqual([]);
}, 600_000);

it.each([
  [{ user_id: undefined }, ":2 is not a valid case: user_id"],
  [{ expected_changes: undefined }, ":2 is not a valid case: expected_changes"],
  [{ expected_changes: { order: {} } }, ":2 is not a valid case: expected_changes"],
  [{ actions: [{ name: "pay_me", arguments: {} }] }, 'actions.0.name: "pay_me" is not a retail tool'],
])("says what is wrong with a task that has %o", async (fields, words) => {
  const { file, store } = await writeCases([CANCEL_TASK, { ...CANCEL_TASK, ...fields }]);
  await expect(evaluateRetail(file, store)).rejects.toThrow(words);
});

it("refuses a bad store file in one sentence", async () => {
  const { file } = await writeCases([CANCEL_TASK]);
  expect(await runCommand({}, ["eval", "retail", file, "--store", file])).toEqual(
    refusal("is wrong at products"),
  );
});

const DATA = "../shared/data/retail";

it.skipIf(!existsSync(DATA))(
  "ends all the public tasks in the expected records",
  async () => {
    const args = ["eval", "retail", `${DATA}/tasks.jsonl`, "--store", `${DATA}/db.json`, "--json"];
    const { stdout, stderr } = await runCommand({}, args);
    expect(stderr).toBe("");
    expect(lastLineOf(stdout)).toEqual({ total: 72, passed: 72, failures: [] });
  },
  600_000,
);
