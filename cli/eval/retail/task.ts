import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { CaseId, parseCase, readCaseLines } from "../case-files";
import type { Records } from "../rig/shop";
import { RETAIL_TOOLS, RetailCall } from "./calls";

const Changed = z.record(z.string(), z.looseObject({})).default({});

const Action = RetailCall.extend({
  name: z.enum(RETAIL_TOOLS, { error: ({ input }) => `${JSON.stringify(input)} is not a retail tool` }),
  expected_error: z.string().nullish(),
});

const Task = z.object({
  id: CaseId,
  user_id: Identifier,
  /** One text in the first version of the tasks, and named parts in the second. */
  instruction: z.union([z.string(), z.record(z.string(), z.string().nullable())]).nullish(),
  actions: z.array(Action),
  expected_changes: z.strictObject({ orders: Changed, users: Changed }),
  notes: z.array(z.string()).nullish(),
});
export type Task = z.infer<typeof Task> & { id: string; place: string };

export function readTasks(path: string): Task[] {
  return readCaseLines([path]).map((line) => {
    const task = parseCase(Task, line);
    return { ...task, id: String(task.id ?? line.place), place: line.place };
  });
}

/** The row of the report. Countersign keeps to the policy, so it fails a task whose own actions break it. */
export function groupOf({ notes }: Task): string {
  return notes?.includes("actions_break_policy_text") ? "against the policy" : "within the policy";
}

type Fields = Record<string, unknown>;

/** Compares every record of the shop. `expected` and `actual` hold only the fields that differ, by their paths. */
export function compareRecords({ expected_changes: changes }: Task, opening: Records, final: Records) {
  const expected: Fields = {};
  const actual: Fields = {};
  const compare = (path: string[], wanted: unknown, found: unknown) => {
    if (isDeepStrictEqual(wanted, found)) return;
    if (isFields(wanted) && isFields(found)) {
      for (const key of Object.keys({ ...wanted, ...found }))
        compare([...path, key], wanted[key], found[key]);
      return;
    }
    // A field that is null says the same as one that is absent.
    if ((wanted ?? found ?? null) === null) return;
    expected[path.join(".")] = wanted ?? null;
    actual[path.join(".")] = found ?? null;
  };
  const orders = { ...opening.orders, ...changes.orders };
  compare([], { ...opening, orders, users: { ...opening.users, ...changes.users } }, final);
  return { passed: Object.keys(expected).length === 0, expected, actual };
}

function isFields(value: unknown): value is Fields {
  return value instanceof Object && !Array.isArray(value);
}
