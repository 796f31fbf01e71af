// Our words for what a customer chooses with a click. The widget bundles these, so they import nothing.

const english = {
  wantRefund: "I would like a refund",
  picked: (orderId: string) => `Order ${orderId}`,
  pickedItems: (count: number) => (count === 1 ? "Refund 1 item" : `Refund ${count} items`),
  confirmed: "Yes, request this refund",
  declinedOffer: "Not now",
  reasons: {
    damaged: "Damaged or faulty",
    wrong_item: "Wrong item",
    not_as_described: "Not as described",
    not_received: "Never arrived",
    no_longer_needed: "No longer needed",
    other: "Something else",
  },
};

const chinese: typeof english = {
  wantRefund: "我想申请退款",
  picked: (orderId) => `订单 ${orderId}`,
  pickedItems: (count) => `为 ${count} 件商品退款`,
  confirmed: "确认申请退款",
  declinedOffer: "暂不申请",
  reasons: {
    damaged: "损坏或故障",
    wrong_item: "发错商品",
    not_as_described: "与描述不符",
    not_received: "未收到货",
    no_longer_needed: "不再需要",
    other: "其他原因",
  },
};

export const CHOICES = { en: english, zh: chinese };
