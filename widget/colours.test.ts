import { expect, it } from "vitest";
import { shadesOf } from "./colours";

it("moves a colour only as far as the text on it needs", () => {
  // #767676 is the lightest grey that carries white text.
  expect(shadesOf("#ffffff")).toEqual({ light: "#757575", dark: "#ffffff" });
  expect(shadesOf("#767676").light).toBe("#767676");
  expect(shadesOf("#000000")).toEqual({ light: "#000000", dark: "#828282" });
});
