import { expect } from "vitest";
import { DEMO_POLICY, setUpDemo } from "@/cli/demo/set-up";
import { formatMoney } from "@/lib/core/money";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { editApproval } from "@/lib/services/approvals/revise/edit";
import { previewEdit } from "@/lib/services/approvals/revise/preview";
import { API_KEY } from "@/sandbox/shop-fixture";
import { eventually, openDemo } from "./harness";
import { mockServer } from "./mock-server";

export const usd = (amountMinor: number) => formatMoney(amountMinor, "USD");

/** Adds to any demo what a lead does with a card. */
export function withEditing(t) {
  const previewOf = (approval, edit: object, who = t.staff.lead) =>
    previewEdit(t.app, who, { approvalId: approval.id, edit });

  /** What the form sends, once it has shown its preview. */
  async function drafted(approval, edit: object, approve: boolean) {
    const { editedHash } = await previewOf(approval, edit);
    return { approvalId: approval.id, argumentHash: approval.argumentHash, edit, editedHash, approve };
  }

  return {
    ...t,
    previewOf,
    drafted,
    edit: async (approval, edit: object, { approve = false, who = t.staff.lead } = {}) =>
      editApproval(t.app, who, await drafted(approval, edit, approve)),
    card: (approval, who = t.staff.lead) => getApprovalCard(t.app, who, approval.id),
    /** The request that its run makes next. */
    successorOf: ({ id, runId }) =>
      eventually(() => t.app.db.approval.findFirstOrThrow({ where: { runId, id: { gt: id } } })),
    publishPolicy: (fields: object) =>
      t.app.policies.publish(t.workspaceId, "refunds", { ...DEMO_POLICY, ...fields }, "test"),

    /** A request that waits for people, on an order with one line for each price. */
    async waiting(prices: number[], request: object = {}, fields: object = {}) {
      const order = await t.order(prices, fields);
      const id = await t.ask({ order_id: order.id, ...request });
      return { id, order, approval: await t.pendingApproval(id) };
    },

    /** A refund that someone makes in the shop's own back office. */
    async refundByHand(order, amount: number, items: object[] = []) {
      const about = { order_id: order.id, payment_id: order.payments[0].id, currency: order.currency };
      const reference = `by-hand-${order.id}-${amount}`;
      const { status } = await t.shop.refund(
        { ...about, amount, items, reason: "other", reference },
        reference,
      );
      expect(status).toBeLessThan(300);
    },
  };
}

/** The demo behind a relay, which can show an order with changes that the sandbox has no way to make. */
export async function openChangingShop() {
  const t = withEditing(await openDemo({ worker: false }));
  const changes = new Map<string, (order) => void>();
  const standIns = [];
  const relay = await mockServer(async ({ method, url, headers, body }) => {
    if (method === "POST" && url === "/api/refunds" && standIns.length > 0) return standIns.shift()();
    const key = headers["idempotency-key"];
    const reply = await t.shop.send(
      method,
      url,
      body ? JSON.parse(body) : undefined,
      key && { "idempotency-key": key },
    );
    changes.get(reply.body.order?.id)?.(reply.body.order);
    return { status: reply.status, body: reply.body };
  });
  await setUpDemo(t.app, { sandboxUrl: relay.url });
  await t.app.switchboard.keyring(t.workspaceId, "shop").replace("api_key", API_KEY);
  await t.startWorker();
  return {
    ...t,
    changeOrder: ({ id }, change: (order) => void) => changes.set(id, change),
    /** Answers the next refund in the shop's place. */
    answerRefund: (answer: () => Promise<object>) => standIns.push(answer),
  };
}
