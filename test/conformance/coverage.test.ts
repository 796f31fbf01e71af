import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { MUST_CONFORM, namedIn } from "./named-in";

const LIB = new URL("../../lib/", import.meta.url);

// The titles can be trusted, because the suite checks each against the document that it is run on.
it("has a conformance run for every protocol and every template", () => {
  const titles = readdirSync(LIB, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".test.ts"))
    .flatMap((path) => [
      ...readFileSync(new URL(path, LIB), "utf8").matchAll(/^ *conformance\(\s*["`](.+?)["`]/gm),
    ])
    .map(([, title]) => title);
  const covered = titles.flatMap(namedIn);
  expect(MUST_CONFORM.filter((name) => !covered.includes(name))).toEqual([]);
});
