import { describe, expect, it } from "vitest";
import { failed, ok } from "@/lib/core/failure";
import { caller } from "@/test/connect";
import { getOrderTool, refundFinder } from "./order-tools";

const refund = { id: "re_1", payment_id: "pi_1", amount: 100, currency: "USD", key: null, lines: [] };

/** A shop whose order was paid with these, and a provider that knows one payment, as ch_1 and as pi_1. */
function providersFor(...paymentIds: string[]) {
  const payments = paymentIds.map((id) => ({ id, method: "card", amount: 500, disputed: false }));
  const answer = (value: object) => ok({ owner: null, value });
  const reads = {
    get_order: () => answer({ id: "#1", customer: { id: "ada" }, currency: "USD", payments, refunds: [] }),
    get_payment: ({ payment_id }) =>
      payment_id === "ch_1"
        ? answer({ amount: 500, currency: "USD", disputed: false, refunds: [refund] })
        : failed("INVALID_INPUT", "not_found", "The provider has no such record."),
    get_refund: ({ refund_id }) => answer(refund_id === "re_1" ? refund : { ...refund, payment_id: "pi_2" }),
  };
  return { read: async (name: string) => reads[name] };
}

describe("an order that another provider pays", () => {
  it("can be shown with a payment that the provider does not know, but not be refunded", async () => {
    const readFor = async (purpose) =>
      (await getOrderTool(providersFor("gift_card", "ch_1"), purpose)).read({ order_id: "#1" }, caller());
    const shown = await readFor("showing");
    expect(shown.value.value).toMatchObject({
      payments: [{ id: "gift_card" }, {}],
      refunds: [{ id: "re_1" }],
    });
    const forMoney = await readFor("paying");
    expect(forMoney.failure).toMatchObject({ class: "UNKNOWN", code: "payment_unknown" });
  });

  it("owns a refund that names its payment by another id, and not another payment's", async () => {
    const findRefund = await refundFinder(providersFor("ch_1"));
    expect((await findRefund("#1", "re_1", caller())).value.value).toMatchObject({
      order_id: "#1",
      payment_id: "ch_1",
    });
    expect((await findRefund("#1", "re_2", caller())).failure.code).toBe("not_this_refund");
  });
});
