import { POLICY_NAME } from "@/lib/after-sales/policy";
import { startRun } from "@/lib/services/runs/start";
import { openDemo } from "./harness";

/** The demo, with short ways to fill its queue. */
export async function openQueue() {
  const t = await openDemo();
  return {
    ...t,

    /** A request for the whole of a new order, once it waits for approval. */
    async request(price = 9000, { order = {}, input = {} } = {}) {
      const { id, customer } = await t.order([price], order);
      const runId = await t.ask({ order_id: id, customer_id: customer.id, ...input });
      return { ...(await t.pendingApproval(runId)), orderId: id };
    },

    async requestBy(who, price = 9000) {
      const input = { customer_id: "ada", order_id: (await t.order([price])).id };
      const { id } = await startRun(t.app, who, input.order_id, { workflow: "refund", input });
      return t.pendingApproval(id);
    },

    changePolicy: (changes: object) =>
      t.app.policies.revise(t.workspaceId, POLICY_NAME, "test", (policy) => ({ ...policy, ...changes })),
  };
}

/** How a decision names the request that its maker saw. */
export const seen = ({ id, argumentHash }) => ({ approvalId: id, argumentHash });
