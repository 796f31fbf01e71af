import { expect, test } from "vitest";
import { canonicalJson } from "./hash";

test("orders keys by their code units, and spells numbers as RFC 8785 does", () => {
  const value = { "\ufb33": 1e21, "😀": -0, b: [0.000001, 1e-7], 10: null, 9: "\n", absent: undefined };
  expect(canonicalJson(value)).toBe('{"10":null,"9":"\\n","b":[0.000001,1e-7],"😀":0,"\ufb33":1e+21}');
});

test("keeps a lone surrogate apart from the character that would replace it", () => {
  expect(canonicalJson(["\ud83d", "\ufffd"])).toBe('["\\ud83d","\ufffd"]');
});

test("refuses a number that JSON would turn into null", () => {
  expect(() => canonicalJson({ amount: Number.NaN })).toThrow();
});
