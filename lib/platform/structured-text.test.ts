import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LARGEST_TEXT_KIB, readStructured, readStructuredBytes, writeYaml } from "./structured-text";

const SHOP = { title: "Café", url: "https://shop.example.com/api", retries: [1, 2] };
const YAML = "title: Café\nurl: https://shop.example.com/api\nretries:\n  - 1\n  - 2\n";
const JSON_TEXT = JSON.stringify(SHOP, null, 2);

describe("text as people save it", () => {
  it.each(
    Object.entries({
      "a byte order mark": `\uFEFF${YAML}`,
      CRLF: YAML.replaceAll("\n", "\r\n"),
      CR: YAML.replaceAll("\n", "\r"),
      "a tab after a colon": YAML.replace("title: ", "title:\t"),
      "document markers": `%YAML 1.1\n---\n${YAML}...\n`,
      "a last, empty document": `---\n${YAML}---\n# nothing more\n`,
      "YAML's comments": `# The shop\n${YAML.replace("Café", "Café # ours")}`,
      "JSON indented with tabs": JSON.stringify(SHOP, null, "\t"),
      "JSON with no indentation": JSON_TEXT.replace(/^ +/gm, ""),
      "JSON on one line": JSON.stringify(SHOP),
      "JSON's trailing commas": JSON_TEXT.replace("2\n  ]", "2,\n  ],"),
      "JSON's comments": `// The shop\n${JSON_TEXT.replace('"url"', '/* it\'s: "ours" */ "url"').replace("1,", "1, // first")}`,
      "a URL in braces": "{title: Café, url: https://shop.example.com/api, retries: [1, 2]}",
    }),
  )("loads with %s", (_, text) => {
    expect(readStructured(text).value).toEqual(SHOP);
  });

  it("follows anchors and merge keys", () => {
    const { value } = readStructured("base: &base {a: 1, b: 2}\nown:\n  <<: *base\n  b: 3\n");
    expect(value.own).toEqual({ a: 1, b: 3 });
  });

  it("keeps as text what only looks like something else", () => {
    const text = "%YAML 1.1\n---\nno: on\nday: 2027-01-02\nsaid: He said “oui\u00a0!”\n007: '“quoted”'\n";
    expect(readStructured(text).value).toEqual({
      no: "on",
      day: "2027-01-02",
      said: "He said “oui\u00a0!”",
      "007": "“quoted”",
    });
  });
});

describe("text that cannot be taken as it was meant", () => {
  const level = (index) => `l${index + 1}: &l${index + 1} [${Array(9).fill(`*l${index}`)}]`;
  const bomb = ["l0: &l0 []", ...Array.from({ length: 12 }, (_, index) => level(index))].join("\n");
  const nested = (inner) => `${"[".repeat(30)}${inner}${"]".repeat(30)}`;

  it.each([
    ["nothing", "", 1, "empty"],
    ["only comments", "# soon\n---\n", 1, "empty"],
    ["a tab as indentation", "a:\n\tb: 1\n", 2, "tab"],
    ["a Markdown fence", "\n```yaml\na: 1\n```\n", 2, "code fence"],
    ["several documents", "a: 1\n---\nb: 2\n", 2, "second document"],
    ["a repeated key", "a: 1\rb: 2\ra: 3\r", 3, "a is given twice"],
    ["a repeated key in JSON", '{"a": 1,\n"a": 2}', 2, "a is given twice"],
    ["curly quotes", "a: 1\nb: “two”\n", 2, "curly quotes"],
    ["curly quotes in JSON", '{\n"a": 1,\n“b”: “x: y”\n}', 3, "curly quotes"],
    ["a quote that is closed by a curly one", 'a: 1\nb: "two”\nc: 3\nd: 4\n', 2, "quote"],
    ["the same in JSON", '{\n"b": "two”,\n"c": 3\n}', 2, "closing quote"],
    ["non-breaking indentation", "a:\n\u00a0\u00a0b: 1\n", 2, "non-breaking"],
    ["a non-breaking space after a colon", "a: 1\nb:\u00a02\nc: 3\n", 2, "non-breaking"],
    ["a non-breaking space after a dash", "a:\n  -\u00a0x\n", 2, "non-breaking"],
    ["a zero-width space", "a: 1\nb: two\u200b\n", 2, "invisible"],
    ["a missing comma", '{\n"a": 1\n"b": 2\n}', 2, "comma"],
    ["a missing comma in a list", "[\n1\n2\n]", 2, "comma"],
    ["JSON's comment in YAML", "{a: 1,\n// why\nb: 2}", 2, "comments"],
    ["a NUL", "a: 1\nb: x\0\n", 2, "NUL"],
    ["an escaped NUL", '{\n"a": "\\u0000"}', 2, "NUL"],
    ["a lone surrogate", '{\n"\\ud83d": 1}', 2, "lone surrogate"],
    ["__proto__", "a:\n  __proto__: {admin: true}\n", 2, "__proto__"],
    ["a number too long to keep", "a: 1\nid: 12345678901234567891\n", 2, "in quotes"],
    ["a number's leading zero", "zip: 01234\n", 1, "in quotes"],
    ["infinity", "a: .inf\n", 1, "in quotes"],
    ["a tag", "a: 1\nb: !env KEY\n", 2, "Tags"],
    ["a tag that JSON cannot hold", "a: !!binary aGk=\n", 1, "Tags"],
    ["a template's braces", "a: 1\nb: {{ key }}\n", 2, "key must be text"],
    ["an alias with no anchor", "a: 1\nb: *c\n", 2, "anchor"],
    ["an alias inside its anchor", "a: &a\n  b: *a\n", 2, "anchor"],
    ["a merge of a number", "a: &a 1\nb:\n  <<: *a\n", 3, "merges only"],
    ["an alias bomb", bomb, 6, "aliases written out"],
    ["depth", "[".repeat(200_000), 1, "40 levels"],
    ["depth by indentation", "- ".repeat(100_000), 1, "40 levels"],
    ["depth by aliases", `a: &a ${nested(1)}\nb: ${nested("*a")}`, 2, "40 levels"],
    ["size", `a: ${"é".repeat(LARGEST_TEXT_KIB * 512)}`, 1, "at most 256 KiB"],
  ])("is refused for %s, with its line", (_, text, line, words) => {
    expect(readStructured(text).problems).toEqual([{ line, message: expect.stringContaining(words) }]);
  });

  it.each([
    ["UTF-16", Buffer.from(`\uFEFF${YAML}`, "utf16le"), 1, "UTF-16"],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${YAML}`, "utf16le").swap16(), 1, "UTF-16"],
    ["UTF-16 with no mark", Buffer.from("a: 1\n", "utf16le"), 1, "UTF-16"],
    ["Windows-1252", Buffer.from(`# Shop\n${YAML}`, "latin1"), 2, "legacy encoding"],
  ])("is refused as %s, which is named", (_, bytes, line, words) => {
    expect(readStructuredBytes(bytes).problems).toEqual([{ line, message: expect.stringContaining(words) }]);
  });

  it("never throws", async () => {
    const piece = fc.constantFrom(
      ..."{}[]:,-?|>'\"#!%\n\t ",
      ": ",
      "- ",
      "&a ",
      "*a",
      "<<: ",
      "a",
      "1",
      "//",
      "/*",
      "---\n",
    );
    const isAnswered = (pieces) => ["read", "unreadable"].includes(readStructured(pieces.join("")).kind);
    await fc.assert(fc.property(fc.array(piece, { maxLength: 20, size: "max" }), isAnswered), {
      numRuns: 3000,
    });
  });
});

it("puts a problem on its key's line, or on the nearest that is written", () => {
  const { locate } = readStructured(
    "# Shop\r\na:\r\n  b:\r\n    - x\r\n    - c:\r\n        d: 1\r\n404: gone\r\n",
  );
  const paths = [
    ["a"],
    ["a", "b"],
    ["a", "b", 1, "c"],
    ["a", "b", 1, "c", "d"],
    ["a", "missing", 0],
    [404],
    [],
  ];
  expect(paths.map((path) => locate({ path, message: "" }).line)).toEqual([2, 3, 5, 6, 2, 7, 1]);
});

it("reads back whatever it writes", async () => {
  const unit = fc.constantFrom(
    ..."a0 \n\r\t:-#“'\"\\/*&<{é😀\u00a0\u200b\uFEFF\uFFFD\u001b\u0085\u2028",
    "<<",
    "---",
  );
  const text = fc.string({ unit });
  const leaf = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null), fc.array(text));
  const readsBack = (value) => {
    expect(readStructuredBytes(Buffer.from(writeYaml(value)))).toMatchObject({ kind: "read" });
    expect(readStructuredBytes(Buffer.from(writeYaml(value))).value).toEqual(value);
  };
  await fc.assert(
    fc.property(fc.dictionary(text, fc.dictionary(text, leaf, { maxKeys: 3 }), { maxKeys: 3 }), readsBack),
    { numRuns: 500 },
  );
});
