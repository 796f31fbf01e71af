import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { errorHandbook } from "@/lib/agent/loop/handbook";
import { failed } from "@/lib/core/failure";
import { FAILURES, forModel } from "./failures";

/** The codes that files of a folder refuse with. */
function codesIn(folder: string, files: string[], pattern: RegExp): string[] {
  const source = files.map((file) => readFileSync(new URL(folder + file, import.meta.url), "utf8")).join();
  return [...source.matchAll(pattern)].flatMap(([call]) =>
    [...call.matchAll(/"([a-z]+_[a-z_]+)"/g)].map(([, code]) => code),
  );
}

it("has advice for exactly the codes that the tools can return", () => {
  const rules = [
    "actions/rules.ts",
    "actions/assess.ts",
    "actions/preview.ts",
    "price-refund.ts",
    "policy/eligibility.ts",
    "decline.ts",
  ];
  const own = readdirSync(new URL(".", import.meta.url)).filter((file) => /(tools|failures)\.ts$/.test(file));
  const codes = new Set([
    ...codesIn("../../", rules, /decline\(\{[^}]*\}/g),
    ...codesIn("../../policy/", ["judge.ts", "withholding.ts"], /code: "\w+"/g),
    ...codesIn("./", own, /(?:refusal|failed)\([^`)]*/g),
  ]);
  // A model never sets the confirmed amount, so it cannot be found to have changed.
  codes.delete("amount_changed");
  expect([...codes].toSorted()).toEqual(Object.keys(FAILURES).toSorted());
  for (const code of codes) expect(errorHandbook(FAILURES)).toContain(code);
});

it.each([
  ["TRANSIENT", "http_503", "shop_away"],
  ["UNKNOWN", "unauthorized", "shop_error"],
  ["POLICY_DENIED", "not_owner", "order_not_found"],
])("gives %s %s as %s, without the shop's own words", (kind, code, expected) => {
  const { failure } = forModel(failed(kind, code, "Key sk-1 at db.internal").failure, "en");
  expect(failure.code).toBe(expected);
  expect(failure.message).not.toMatch(/sk-1|_/);
});
