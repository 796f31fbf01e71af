import * as fc from "fast-check";
import { expect, it } from "vitest";
import { WorkflowDocument } from "@/lib/core/workflow-document";
import { diagramOf } from "./diagram";
import { layOut } from "./lay-out";

const step = (id: string, fields: object = { uses: "work" }) => ({
  id,
  title: id,
  phase: "DECIDING",
  ...fields,
});
const draw = (steps, edges) => layOut(diagramOf(WorkflowDocument.parse({ title: "Test", steps, edges })));

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

it("draws branches between their step and its join, from which the exits leave", () => {
  const { routes } = draw(
    [step("both", { branches: ["a", "b"] }), step("a"), step("b")],
    [
      { from: "both", to: "SUCCEEDED" },
      { from: "both", on: "again", to: "both", max_times: 3 },
      { from: "both", on: "failed", to: "FAILED" },
      { from: "both", on: "denied", to: "FAILED" },
    ],
  );
  expect(routes.map(({ from, to, label, tone }) => [from, to, label, tone])).toEqual([
    ["Start", "at:both", "", "plain"],
    ["at:both", "at:a", "", "plain"],
    ["at:a", "join:both", "", "plain"],
    ["at:both", "at:b", "", "plain"],
    ["at:b", "join:both", "", "plain"],
    ["join:both", "at:SUCCEEDED", "", "plain"],
    ["join:both", "at:both", "again, at most 3×", "bounded"],
    ["join:both", "at:FAILED", "failed / denied", "quiet"],
  ]);
});

it("places any draft, with no shape on another and a route for every line", async () => {
  const id = fc.constantFrom("a", "b", "c", "d", "e", "f", "constructor");
  const branches = fc.option(fc.array(id, { minLength: 1, maxLength: 3 }), { nil: undefined, freq: 2 });
  const steps = fc.array(fc.record({ id, branches }), { minLength: 1, maxLength: 12 });
  const edge = fc.record({
    from: id,
    on: fc.constantFrom("done", "failed", "again"),
    to: fc.oneof(id, id, fc.constantFrom("SUCCEEDED", "FAILED")),
  });
  await fc.assert(
    fc.property(steps, fc.array(edge, { maxLength: 25, size: "max" }), (steps, edges) => {
      const { shapes, routes } = draw(
        steps.map(({ id, branches }) => step(id, { branches })),
        edges,
      );
      const boxes = shapes.map(({ box }) => box);
      for (const box of boxes) expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
      for (const { path } of routes) expect(path).toMatch(/^M[-\d.,e QLC]+$/);
    }),
    { numRuns: 100 },
  );
});

it("ends the long lines of the longest workflow at signs", () => {
  const ids = Array.from({ length: 200 }, (_, index) => `s${index}`);
  const edges = ids.flatMap((from, index) => [
    { from, to: ids[index + 1] ?? "SUCCEEDED" },
    { from, on: "failed", to: "FAILED" },
    { from, on: "denied", to: "DECLINED" },
  ]);
  const steps = ids.map((id) => step(id));
  const { shapes, routes } = draw(steps, edges);
  expect(routes).toHaveLength(601);
  expect(shapes.filter(({ label }) => label === "→ Failed")).toHaveLength(199);
});
