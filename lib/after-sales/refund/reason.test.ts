import { expect, it } from "vitest";
import { reasonFrom } from "./reason";

it.each([
  "The vase arrived smashed",
  "the box was crushed",
  "the sleeve is ripped",
  "the handle snapped off",
  "it came bent",
  "the shirt is stained",
  "it arrived in pieces",
  "it fell apart on the first day",
  "杯子碎了",
  "盒子被压扁了",
])("reads “%s” as damaged", (text) => {
  expect(reasonFrom(text)).toBe("damaged");
});

it.each(["the stainless steel pan", "the striped shirt", "the bento box"])(
  "reads no reason into “%s”",
  (text) => {
    expect(reasonFrom(text)).toBeNull();
  },
);
