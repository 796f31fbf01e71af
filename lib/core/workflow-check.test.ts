import { expect, it } from "vitest";
import { checkWorkflow } from "./workflow-check";

const catalogue = {
  handlers: ["any"],
  tools: { pay: { risk: "money" }, hold: { risk: "low", undo: { kind: "compensable", tool: "free" } } },
};
const step = (id: string, fields: object = {}) => ({
  id,
  title: id,
  uses: "any",
  phase: "COLLECTING",
  ...fields,
});
const join = (id: string, ...branches: string[]) => step(id, { uses: undefined, branches });
const edge = (from: string, to: string, fields: object = {}) => ({ from, to, ...fields });
const end = (from: string) => edge(from, "SUCCEEDED");
const [a, b] = [step("a"), step("b")];

const problemsOf = (steps: object[], edges: object[], fields: object = {}) =>
  checkWorkflow({ title: "Test", steps, edges, ...fields }, catalogue).map(
    ({ path, message }) => `${path.join(".")}: ${message}`,
  );

it.each([
  [[a, a], [end("a")], "steps.1.id: Two steps are called a"],
  [[a], [end("a"), edge("a", "FAILED")], "edges.1: Two edges leave a on done"],
  [[a], [edge("a", "b")], "edges.0.to: There is no step b"],
  [[a, b], [edge("a", "b")], "steps.1: No edge leaves b"],
  [[a, b], [end("a"), end("b")], "steps.1: No run can reach b"],
  [[step("a", { uses: "other" })], [end("a")], "steps.0.uses: There is no handler other"],
  [[step("a", { tools: ["constructor"] })], [end("a")], "steps.0.tools: There is no tool constructor"],
  [[step("a", { tools: ["hold"] })], [end("a")], "steps.0.tools: a must also list free"],
  [[step("a", { wait_ms: 5 })], [end("a")], "steps.0: a must have exactly one of"],
  [[step("a", { output: { type: "nonsense" } })], [end("a")], "steps.0.output: The output of a is not"],
  [[step("a", { colour: "red" })], [end("a")], "steps.0: Unrecognized key"],
  [[a, b], [edge("a", "b"), edge("b", "a")], "edges.0: The loop through a has no bound"],
  [[a], [end("a"), edge("a", "a", { on: "fallback" })], "edges.1: The loop through a has no bound"],
  [[join("a", "b"), b], [end("a"), end("b")], "edges.1.from: b is a branch"],
  [[join("a", "b", "b"), b], [end("a")], "steps.0.branches: b is a branch more than once"],
  [[join("a", "c")], [end("a")], "steps.0.branches: The branch c must be a step"],
  [
    [step("a", { approval: true }), step("b", { tools: ["pay"] })],
    [edge("a", "b"), end("b")],
    "steps.1.approval: Every path to b reaches pay, which moves money, and passes no approval",
  ],
])("refuses a workflow that is not sound (%#)", (steps, edges, problem) => {
  expect(problemsOf(steps, edges)).toEqual([expect.stringContaining(problem)]);
});

it("does not take one bounded loop as the bound of another through the same steps", () => {
  const edges = [edge("a", "b"), edge("b", "a", { max_times: 3 }), edge("b", "a", { on: "other" })];
  expect(problemsOf([a, b], edges)).toEqual([expect.stringContaining("has no bound")]);
});

it("passes bounded loops, joins, timers, approved money and steps that only a reversal reaches", () => {
  const timer = step("wait", { uses: undefined, wait_ms: 1000 });
  const steps = [join("a", "b"), step("b", { tools: ["pay"], approval: true }), timer, step("sorry")];
  const edges = [
    edge("a", "wait"),
    edge("wait", "a", { max_times: 2 }),
    edge("wait", "SUCCEEDED", { on: "limit" }),
    end("sorry"),
  ];
  expect(problemsOf(steps, edges, { on_reversal: "sorry" })).toEqual([]);
});
