import { expect, it } from "vitest";
import { WorkflowDocument } from "./workflow";

const step = (id: string) => ({ id, title: id, uses: "any", phase: "COLLECTING" });
const toEnd = { from: "a", to: "SUCCEEDED" };

it.each([
  [[step("a"), step("a")], [toEnd], "Two steps are called a"],
  [[step("a")], [toEnd, { from: "a", to: "FAILED" }], "Two edges leave a on done"],
  [[step("a")], [{ from: "a", to: "b" }], "An edge names b, which is not a step"],
  [[step("a"), step("b")], [{ from: "a", to: "b" }], "No edge leaves b"],
])("refuses a graph that cannot run (%#)", (steps, edges, message) => {
  const { error } = WorkflowDocument.safeParse({ title: "Test", steps, edges });
  expect(error.issues.map((issue) => issue.message)).toEqual([message]);
});
