import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { balanceOf } from "./balance";
import { joinPayments } from "./join-payments";

const PAYMENTS = ["card", "wallet"];
const PAID = 1_000_000;

const orderWith = (refunds, fields = {}) => ({
  id: "#1",
  currency: "USD",
  lines: [],
  payments: PAYMENTS.map((id) => ({ id, method: id, amount: PAID, disputed: false })),
  refunds,
  ...fields,
});

const providerWith = (refunds, fields = {}) =>
  new Map(
    PAYMENTS.map((id) => {
      const own = refunds.filter(({ payment_id }) => payment_id === id);
      return [id, { id, amount: PAID, currency: "USD", disputed: false, refunds: own, ...fields }];
    }),
  );

const record = (id: string, fields = {}) => ({
  id,
  order_id: "#1",
  payment_id: "card",
  amount: 100,
  currency: "USD",
  settlement: "settled",
  key: null,
  lines: [],
  created_at: "2027-01-02T00:00:00Z",
  ...fields,
});

/** Refunds as they really were. All at one moment and of few amounts, so that many look alike. */
const histories = (...knownTo: string[]) =>
  fc.array(
    fc.record({
      payment_id: fc.constantFrom(...PAYMENTS),
      amount: fc.constantFrom(100, 250),
      cameBack: fc.boolean(),
      knownTo: fc.constantFrom(...knownTo),
      listedTwice: fc.boolean(),
    }),
    { maxLength: 10 },
  );

/** For each payment, what the joined order counts as refunded, less what really was. */
function miscounts(history): number[] {
  const atShop = [];
  const atProvider = [];
  for (const [index, { payment_id, amount, cameBack, knownTo, listedTwice }] of history.entries()) {
    const key = knownTo === "both by key" ? `cs_${index}` : null;
    const real = record(`re_${index}`, {
      payment_id,
      amount,
      key,
      settlement: cameBack ? "reversed" : "settled",
    });
    if (knownTo !== "shop") atProvider.push(real, ...(listedTwice ? [real] : []));
    if (knownTo === "shop") atShop.unshift(real);
    // The shop may not have heard how it ended.
    const copy = { ...real, id: knownTo === "both by id" ? real.id : `shop_${index}`, settlement: "pending" };
    if (knownTo.startsWith("both")) atShop.unshift(copy);
  }
  const { payments } = balanceOf(joinPayments(orderWith(atShop), providerWith(atProvider)).value, []);
  return payments.map(({ id, refunded }) => {
    const standing = history.filter(({ payment_id, cameBack }) => payment_id === id && !cameBack);
    return refunded - sum(standing.map(({ amount }) => amount));
  });
}

describe("joining an order with its payments", () => {
  const traceable = ["shop", "provider", "both by id", "both by key"];
  const seeded = { seed: 6, numRuns: 500 };

  it("counts each refund once, whoever knows of it", async () => {
    const isExact = (history) => miscounts(history).every((difference) => difference === 0);
    await fc.assert(fc.property(histories(...traceable), isExact), seeded);
  });

  it("never counts too little, even where the shop has its own id for the provider's refund", async () => {
    const isEnough = (history) => miscounts(history).every((difference) => difference >= 0);
    await fc.assert(fc.property(histories(...traceable, "both, with no link"), isEnough), seeded);
  });

  it("keeps apart two refunds that only share a number", () => {
    const atShop = [record("1", { amount: 300 }), record("2", { payment_id: "wallet" })];
    const joined = joinPayments(orderWith(atShop), providerWith([record("1"), record("2")]));
    expect(balanceOf(joined.value, []).refunded).toBe(600);
  });

  it("takes the smaller payment, either side's dispute, and the lines that only the shop knows", () => {
    const lines = [{ id: "lamp", amount: 100 }];
    const known = providerWith([record("re_1")], { amount: 500, disputed: true });
    known.delete("wallet");
    expect(joinPayments(orderWith([record("re_1", { lines })]), known).value).toMatchObject({
      payments: [
        { amount: 500, disputed: true },
        { amount: PAID, disputed: false },
      ],
      refunds: [{ lines }],
    });
  });

  it("refuses a payment in another currency", () => {
    const joined = joinPayments(orderWith([]), providerWith([], { currency: "EUR" }));
    expect(joined).toMatchObject({ kind: "failed", failure: { code: "currency_differs" } });
  });
});
