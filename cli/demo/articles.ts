import type { App } from "@/lib/services/app";
import { OPERATOR } from "@/lib/services/install";

/** They state nothing that the policy sets: the chat tells that from the policy itself. */
export const DEMO_ARTICLES = {
  refunds: {
    title: "Refunds and returns",
    body: `You can ask for a refund or a return in the chat. Ask it for our **refund policy** to see how long you have and whether any fee applies.

A refund starts from what you paid for the items, with their share of any discount and tax. We never refund more than was paid.

An order can have one return or exchange, so name every item at once. A return is refunded to the original payment method, a gift card or store credit.

While a payment is disputed with your bank, we cannot refund it.`,
  },
  "refund-times": {
    title: "How long a refund takes",
    body: `Some requests are approved at once, and others take longer, as a person checks them first.

Once a refund is sent, your bank or payment provider decides when the money arrives. The tracker in the chat shows where it stands.`,
  },
  "order-changes": {
    title: "Changing or cancelling an order",
    body: `While an order is pending, you can cancel it, or change its delivery address, its items or its payment method. Change the items last: after that, the order cannot be changed or cancelled.

Once it has shipped it can no longer be changed. When it arrives, you can ask for a return or an exchange.`,
  },
  "refunds-zh": {
    title: "退款与退货",
    body: `可以在聊天窗口申请退款或退货。询问**退款政策**，即可了解申请期限和相关费用。

退款按商品的实付金额计算，含分摊的折扣和税费，不会超过实际付款。

每个订单只能办理一次退货或换货，请一次选齐商品。退货款项可退至原支付方式、礼品卡或店铺余额。

付款正在银行争议处理期间，无法退款。`,
  },
  "refund-times-zh": {
    title: "退款多久到账",
    body: `部分申请会立即通过，其余的需先经人工审核。

退款发出后，到账时间取决于银行或支付机构。可在聊天窗口查看进度。`,
  },
  "order-changes-zh": {
    title: "修改或取消订单",
    body: `订单待处理时，可以取消订单，或修改收货地址、商品和付款方式。请最后再修改商品：修改后订单无法再更改或取消。

发货后无法再修改。收到商品后，可以申请退货或换货。`,
  },
};

/** An article that has been edited or removed since is left as it is. */
export async function publishDemoArticles(app: App, workspaceId: string): Promise<void> {
  const { documents } = app.agent.articles;
  const existing = await documents.names(workspaceId);
  for (const [id, article] of Object.entries(DEMO_ARTICLES)) {
    if (!existing.includes(id)) await documents.publish(workspaceId, id, article, OPERATOR);
  }
}
