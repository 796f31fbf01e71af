import * as fc from "fast-check";
import { expect, it } from "vitest";
import { judge } from "./judge";
import { identityOf } from "./line";

const HOUR = 3_600_000;
const COVERAGE = new Map(["january", "other"].map((id) => [id, { fromMs: 0, untilMs: 100 * HOUR }]));

const ours = (fields = {}) => ({
  ...{ key: "cs_1", ref: "re_1", orderId: "W1", amountMinor: 500, currency: "USD", status: "SUCCEEDED" },
  ...{ isPending: false, storeCredit: false, openedAtMs: HOUR, acceptedAtMs: HOUR, reversedAtMs: null },
  ...fields,
});

function line(fields = {}) {
  const entry = {
    ...{
      statementId: "january",
      part: "paid",
      lineNumber: 2,
      times: 1,
      seenAtMs: 200 * HOUR,
      dayOnly: false,
    },
    ...{
      ref: "re_1",
      key: null,
      orderId: "W1",
      paymentId: null,
      amountMinor: 500,
      currency: "USD",
      atMs: HOUR,
    },
    ...fields,
  };
  return { ...entry, identity: identityOf(entry) };
}

function sort(lines, ledger) {
  const findings = judge(lines, ledger, COVERAGE);
  return lines.map((one) => {
    const { verdict, remark, prevails } = findings.get(one);
    return [verdict, remark, prevails ? null : "(outweighed)"].filter(Boolean).join(" ");
  });
}

const UNKNOWN = { status: "UNKNOWN", ref: null, acceptedAtMs: null };
const OTHER = { statementId: "other", seenAtMs: 300 * HOUR };
const UNNAMED = { ref: null };

it.each([
  ["by reference", [{}], [{}], ["matched"]],
  ["by our key", [{ ref: null, key: "cs_1", orderId: null }], [{}], ["matched"]],
  ["never by amount, even on the same order", [{ ref: "re_9" }], [{}], ["only_theirs"]],
  ["another amount", [{ amountMinor: 501 }], [{}], ["amount_differs"]],
  ["another currency", [{ currency: "EUR" }], [{}], ["amount_differs"]],
  [
    "a second refund with our key",
    [{}, { ref: "re_2", key: "cs_1" }],
    [{}],
    ["matched", "duplicate paid_twice"],
  ],
  ["a second that failed", [{ ref: "re_2", key: "cs_1", part: "failed" }], [{}], ["set_aside came_back"]],
  [
    "two with the key of an unknown outcome",
    [
      { key: "cs_1", atMs: 2 * HOUR },
      { ref: "re_2", key: "cs_1" },
    ],
    [UNKNOWN],
    ["duplicate paid_twice", "matched unanswered"],
  ],
  ["one that we gave up", [{ key: "cs_1" }], [{ ...UNKNOWN, status: "FAILED" }], ["only_theirs failed_here"]],
  ["one that failed there alone", [{ part: "failed" }], [{}], ["only_ours failed_there"]],
  ["one that came back here alone", [{}], [{ reversedAtMs: 2 * HOUR }], ["only_theirs came_back_here"]],
  ["one that came back after the period", [{}], [{ reversedAtMs: 150 * HOUR }], ["matched came_back_later"]],
  [
    "one that came back on both sides",
    [{}, { part: "failed" }],
    [{ reversedAtMs: 2 * HOUR }],
    ["set_aside came_back_later", "set_aside came_back"],
  ],
  ["a pending one that is missing", [{ part: "unlisted" }], [{ isPending: true }], ["only_ours pending"]],
  [
    "a missing one that has come back",
    [{ part: "unlisted" }],
    [{ reversedAtMs: HOUR }],
    ["set_aside came_back"],
  ],
  [
    "a missing one that another statement lists",
    [{ part: "unlisted", ...OTHER }, {}],
    [{}],
    ["only_ours listed_elsewhere (outweighed)", "matched"],
  ],
  [
    "a missing one that the provider dates to another period",
    [{ part: "unlisted" }, { ...OTHER, atMs: 100 * HOUR }],
    [{}],
    ["set_aside listed_elsewhere (outweighed)", "matched"],
  ],
  [
    "a correction by a later file",
    [{ amountMinor: 1 }, OTHER],
    [{}],
    ["amount_differs (outweighed)", "matched"],
  ],
  [
    "no correction by a pull",
    [{ amountMinor: 1 }, { ...OTHER, lineNumber: null }],
    [{}],
    ["amount_differs", "matched (outweighed)"],
  ],
  ["an unnamed line by its order and time", [{ ...UNNAMED, atMs: 9 * HOUR }], [{}], ["matched by_order"]],
  ["an unnamed line of another order", [{ ...UNNAMED, orderId: "W2" }], [{}], ["only_theirs"]],
  ["an unnamed line of another week", [{ ...UNNAMED, atMs: 99 * HOUR }], [{}], ["only_theirs"]],
  ["an unnamed line of another amount", [{ ...UNNAMED, amountMinor: 1 }], [{}], ["amount_differs by_order"]],
  [
    "two unnamed lines for one refund of ours",
    [{ ...UNNAMED, atMs: 3 * HOUR }, UNNAMED],
    [{}],
    ["only_theirs", "matched by_order"],
  ],
  [
    "an outside refund, unnamed in a file and named by a pull",
    [UNNAMED, { ...OTHER, lineNumber: null, atMs: HOUR + 900 }],
    [],
    ["only_theirs", "only_theirs (outweighed)"],
  ],
])("sorts %s", (_, lines, ledger, expected) => {
  expect(sort(lines.map(line), ledger.map(ours))).toEqual(expected);
});

it("counts each refund once, however the statements overlap and in whatever order they come", async () => {
  const listings = fc.uniqueArray(fc.tuple(fc.nat(5), fc.constantFrom("january", "other"), fc.boolean()), {
    selector: ([refund, statement]) => refund + statement,
  });
  const ledger = [0, 1, 2].map((n) => ours({ key: `cs_${n}`, ref: `re_${n}`, amountMinor: 100 + n }));
  await fc.assert(
    fc.property(listings, (all) => {
      const lines = all.map(([n, statementId, isNamed]) =>
        line({
          statementId,
          ref: isNamed ? `re_${n}` : null,
          amountMinor: 100 + n,
          atMs: n < 3 ? HOUR : n * HOUR,
        }),
      );
      const counted = [...judge(lines, ledger, COVERAGE)].filter(([, { prevails }]) => prevails);
      const refunds = [...new Set(all.map(([n]) => n))];
      expect(counted.map(([{ amountMinor }, { verdict }]) => `${amountMinor} ${verdict}`).sort()).toEqual(
        refunds.map((n) => `${100 + n} ${n < 3 ? "matched" : "only_theirs"}`).sort(),
      );
      expect(sort(lines.toReversed(), ledger).toReversed()).toEqual(sort(lines, ledger));
    }),
    { seed: 6, numRuns: 300 },
  );
});
