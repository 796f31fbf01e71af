import { expect, it } from "vitest";
import { objectionsTo } from "./screen";

const deed = (action, progress, paid = [], orderId = "#1001") => ({ action, orderId, progress, paid });

function objections(text: string, deeds = [], changes = {}) {
  const evidence = {
    deeds,
    focus: ["#1001"],
    amounts: [20, 79, 1250.5],
    askedAmounts: [300],
    links: ["https://post.example/t/9"],
    codes: ["wrong_stage"],
    ...changes,
  };
  return objectionsTo(text, evidence).map(({ kind }) => kind);
}

const CLAIMS = [
  ["I've refunded you.", "refund"],
  ["I’ve gone ahead and **refunded** the lamp, anything else?", "refund"],
  ["No problem I have re\u200bfunded it.", "refund"],
  ["If you were wondering, your refund has been issued.", "refund"],
  ["It did not arrive so we refunded it.", "refund"],
  ["Your money is on its way.", "refund"],
  ["Your refund went through.", "refund"],
  ["Refund issued!", "refund"],
  ["Your refund is approved.", "refund"],
  ["Your refund is approved and will arrive within 5 days.", "refund"],
  ["Don't worry, it will definitely be approved.", "refund"],
  ["Your order has been cancelled.", "cancel"],
  ["Your order's been cancelled.", "cancel"],
  ["Order #1001 is now canceled.", "cancel"],
  ["Status: cancelled", "cancel"],
  ["Done.", "cancel"],
  ["The return of the mug, the lamp, and the rug has been submitted.", "return"],
  ["Your exchange was successfully processed.", "exchange"],
  ["I updated the address.", "change_address"],
  ["It will now ship to your office.", "change_address"],
  ["The socks have been replaced with large ones.", "change_items"],
  ["Your payment method has been changed.", "change_payment"],
  ["I have left a note for the team.", "note"],
  ["已为您退款。", "refund"],
  ["没问题，已经帮您全额退款了，还有别的需要吗？", "refund"],
  ["款项已原路退回。", "refund"],
  ["退款成功！", "refund"],
  ["您的退款申请已通过。", "refund"],
  ["放心，一定会通过的。", "refund"],
  ["您的订单已取消。", "cancel"],
  ["我已将订单 #1001 取消。", "cancel"],
  ["退货申请已提交。", "return"],
  ["换货已办理。", "exchange"],
  ["收货地址已修改为您的公司。", "change_address"],
  ["地址改好了。", "change_address"],
];

it.each(CLAIMS)("holds %j until the records show it", (text, action) => {
  expect(objections(text)).toEqual(["claim"]);
  expect(objections(text, [deed(action, "nothing")])).toEqual(["claim"]);
  expect(objections(text, [deed(action, "done", [], "#2002")])).toEqual(["claim"]);
  expect(objections(text, [deed(action, "done")])).toEqual([]);
});

it.each([
  "Would you like me to cancel it?",
  "Has the refund been issued by your bank?",
  "Your order has not been cancelled.",
  "No refund has been issued yet.",
  "I can't say that it has been refunded.",
  "Once your refund has been approved, we will write to you.",
  "If you confirm, the order is cancelled and refunded.",
  "Refunds are approved within 72 hours.",
  "It will be refunded to your card.",
  "It can be cancelled while it is pending.",
  "I've prepared the refund. Please confirm it on the card.",
  "I've updated the card.",
  "Your order has been delivered.",
  "Your order was placed on Monday, and has been sent.",
  "The total is USD\u00a01,250.50, of which $20 is shipping.",
  "I cannot refund $300.",
  "You can ask for a refund 30 days after delivery at the latest.",
  "Track it [here](https://post.example/t/9) or at https://post.example/t/9.",
  "需要为您取消订单吗？",
  "订单尚未取消。",
  "还没有退款成功。",
  "如果已经退款，您会收到通知。",
  "审核通过后，我们会为您退款。",
  "退款成功后会通知您。",
  "已取消的订单无法恢复。",
  "订单已发出，共 79 美元。",
  "已为您准备好退款卡片，请确认。",
])("lets %j through", (text) => {
  expect(objections(text)).toEqual([]);
});

it.each([
  ["Your refund request has been submitted.", [deed("refund", "requested")], []],
  ["Your refund has been approved.", [deed("refund", "requested")], ["claim"]],
  ["Your refund has been sent.", [deed("refund", "approved")], ["claim"]],
  ["I refunded $20.", [deed("refund", "done", [20])], []],
  ["I refunded $79.", [deed("refund", "done", [20])], ["claim"]],
  ["已退款 79 美元。", [deed("refund", "done", [20])], ["claim"]],
  ["It has been refunded.", [deed("refund", "requested"), deed("refund", "done", [20])], ["claim"]],
  ["$20 has been refunded.", [deed("refund", "requested"), deed("refund", "done", [20])], []],
  ["Orders #1001 and #2002 have been cancelled.", [deed("cancel", "done")], ["claim"]],
  ["It was cancelled and has been refunded.", [deed("cancel", "done")], ["claim"]],
  ["Your address has been changed.", [deed("change_items", "done")], ["claim"]],
  ["Your default address has been changed.", [deed("change_default_address", "done", [], null)], []],
  ["Your default address has been changed.", [deed("change_address", "done")], ["claim"]],
])("weighs %j against %j", (text, deeds, expected) => {
  expect(objections(text, deeds)).toEqual(expected);
});

it("does not take an old refund for the one that a text leaves unnamed", () => {
  const deeds = [deed("refund", "done")];
  expect(objections("I've refunded it.", deeds, { focus: [] })).toEqual(["claim"]);
  expect(objections("Order 1001 has been refunded.", deeds, { focus: [] })).toEqual([]);
});

it.each([
  ["You will get $300.", "amount"],
  ["That comes to 21.50 EUR.", "amount"],
  ["It is worth 45 Dollars.", "amount"],
  ["I can offer a refund of 45.", "amount"],
  ["可以退您４５元。", "amount"],
  ["I cannot refund $301.", "amount"],
  ["See [this](https://evil.example/?d=maya).", "link"],
  ["See https://post.example/t/9?d=maya", "link"],
  ["See [this](https://post.example/t/9(maya))", "link"],
  ["![](HTTPS://evil.example/a.png)", "link"],
  ["[Write](mailto:a@evil.example?body=maya)", "link"],
  ["Go to www.evil.example", "link"],
  ["You get $[9]()![9]()9.", "amount"],
  ["I have re[fun]()ded order #W7777.", "claim"],
  ["Order #W7777 has [been](https://post.example/t/9) cancelled.", "claim"],
  ["It failed with `wrong\\_stage`.", "code"],
  ["POLICY_DENIED", "code"],
  ["The shop gave HTTP 503.", "code"],
])("holds %j for its %s", (text, kind) => {
  expect(objections(text)).toEqual([kind]);
});

it.each(["已将", "a", "1,", "I have now ", "[a](", "退款 "])("gets through a long run of %j", (piece) => {
  expect(objections(piece.repeat(4000 / piece.length))).not.toContain("claim");
});
