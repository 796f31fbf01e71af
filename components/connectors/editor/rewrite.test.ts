import { expect, test } from "vitest";
import { parse } from "yaml";
import { TEMPLATES } from "@/lib/after-sales/templates";
import { writeYaml } from "@/lib/platform/structured-text";
import { withGrant, withValueAt } from "./document-value";
import { holdsSecret } from "./holds-secret";
import { rewrite } from "./rewrite";

function edited(text: string, change: (value) => unknown): string {
  const before = parse(text);
  const after = change(before);
  const rewritten = rewrite(text, before, after);
  expect(parse(rewritten)).toEqual(after);
  return rewritten;
}

test("an edit in the form keeps the comments and style of all else", () => {
  const text = "# Ours\ntitle: 'Shop' # as agreed\nparameters:\n  timeout_ms: 1 # short\n";
  expect(edited(text, (value) => withValueAt(value, ["parameters", "timeout_ms"], 2))).toBe(
    text.replace("1", "2"),
  );
  const list = "rules:\n  - when: a # first\n  - when: b # second\n";
  expect(edited(list, ({ rules }) => ({ rules: rules.slice(1) }))).toBe("rules:\n  - when: b # second\n");
});

test.each(["true", "007", "", " a: b ", "two\nlines\n", "#"])("the text %j stays text", (typed) => {
  expect(parse(edited("title: x\n", () => ({ title: typed }))).title).toBe(typed);
});

test("an edit to a shared part changes only its own place, and a part that is null or missing is made", () => {
  const shared = edited("a: &both {x: 1}\nb: *both\n", (value) => withValueAt(value, ["a", "x"], 2));
  expect(parse(shared).b).toEqual({ x: 1 });
  for (const text of ["", "protocol:\n", '{"protocol": {}}'])
    expect(parse(edited(text, (value) => withGrant(value, "::1"))).protocol.egress.private).toEqual(["::1"]);
});

test("a pasted secret is noticed, and no template is taken for one", () => {
  const pasted = [
    "identity:\n  type: bearer\n  token: sk_live_abc\n",
    "identity:\n  token:\n    secret: sk_live_AbC\n",
    "protocol:\n  url: postgresql://me:hunter2@db/shop\n",
    "protocol:\n  headers:\n    Authorization: Bearer abc\n",
  ];
  expect(pasted.filter((text) => !holdsSecret(text))).toEqual([]);
  expect(TEMPLATES.map(({ document }) => writeYaml(document)).filter(holdsSecret)).toEqual([]);
});
