import { z } from "zod";
import { describeIssue, failed, ok } from "@/lib/core/failure";
import { Identifier } from "@/lib/core/identifier";
import type { ActionTool, Caller, ReadTool, Tool } from "@/lib/core/tool";
import type { Catalogue } from "@/lib/core/workflow-check";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Engine } from "@/lib/runtime/engine";
import type { ToolSource } from "@/lib/runtime/gateway";
import { Order, Orders, ProviderRefund } from "../order";
import { refundTool } from "./refund-tool";

/** A connector's read, checked against its canonical shape and marked with its owner. */
function canonical<Value>(
  shop: ReadTool,
  shape: z.ZodType<Value>,
  ownerOf: (value: Value) => string | null,
): ReadTool {
  return {
    ...shop,
    async read(args, caller) {
      const result = await shop.read(args, caller);
      if (result.kind === "failed") return result;
      const parsed = shape.safeParse(result.value.value);
      if (parsed.success) return ok({ owner: ownerOf(parsed.data), value: parsed.data });
      return failed(
        "UNKNOWN",
        "reply_invalid",
        `${shop.name} gave data that does not fit (${describeIssue(parsed.error)}).`,
      );
    },
  };
}

function getOrder(shop: ReadTool): ReadTool {
  return {
    ...canonical(shop, Order, (order) => order.customer.id),
    input: z.strictObject({ order_id: Identifier }),
  };
}

/** It takes no arguments, so that nobody can name another customer. */
function listOrders(shop: ReadTool): ReadTool {
  const list = canonical(shop, Orders, () => null);
  return {
    ...list,
    input: z.strictObject({}),
    async read(_, caller) {
      const result = await list.read({ customer_id: caller.customerId }, caller);
      if (result.kind === "failed") return result;
      // A shop's search can match loosely.
      const own = Orders.parse(result.value.value).filter((order) => order.customer.id === caller.customerId);
      return ok({ owner: caller.customerId, value: own });
    },
  };
}

/** A refund names no customer, so its order says whose it is. */
function getRefund(refunds: ReadTool, orders: ReadTool): ReadTool {
  return {
    ...refunds,
    input: z.strictObject({ refund_id: Identifier }),
    async read(args, caller) {
      const refund = await refunds.read(args, caller);
      if (refund.kind === "failed") return refund;
      const order = await orders.read(
        { order_id: ProviderRefund.parse(refund.value.value).order_id },
        caller,
      );
      return order.kind === "failed" ? order : ok({ owner: order.value.owner, value: refund.value.value });
    },
  };
}

const Notice = z.strictObject({ subject: z.string(), text: z.string() });

function notifyCustomer(shop: ActionTool): ActionTool<z.infer<typeof Notice>> {
  return {
    ...shop,
    name: "notify_customer",
    input: Notice,
    undo: { kind: "irreversible" },
    plan: (notice, caller: Caller) => shop.plan({ customer_id: caller.customerId, ...notice }, caller),
  };
}

export const SHOP_TOOLS: Catalogue["tools"] = {
  list_orders: { risk: "read" },
  get_order: { risk: "read" },
  get_refund: { risk: "read" },
  refund: { risk: "money" },
  notify_customer: { risk: "low" },
};

/** The tools that after-sales steps may use. A connector's own operations are never offered bare. */
export function shopTools(
  operations: ToolSource,
  workspace: WorkspaceScope,
  signal: Engine["signal"],
): ToolSource {
  return async (workspaceId, name, pinned) => {
    let pins = pinned;
    async function operation<Kind extends Tool["kind"]>(operationName: string, kind: Kind) {
      const found = await operations(workspaceId, operationName, pins);
      if (found?.tool.kind !== kind) return null;
      pins = found.pins;
      return found.tool as Tool & { kind: Kind };
    }

    async function build(): Promise<Tool | null> {
      if (name === "notify_customer") {
        const send = await operation("send_message", "action");
        return send && notifyCustomer(send);
      }
      if (name === "list_orders") {
        const list = await operation("list_orders", "read");
        return list && listOrders(list);
      }
      const read = await operation("get_order", "read");
      const orders = read && getOrder(read);
      if (!orders || name === "get_order") return orders;
      const readRefund = await operation("get_refund", "read");
      const refunds = readRefund && canonical(readRefund, ProviderRefund, () => null);
      if (name === "get_refund") return refunds && getRefund(refunds, orders);
      const create = name === "refund" ? await operation("create_refund", "action") : null;
      return (
        create && refundTool(create, { getOrder: orders, getRefund: refunds }, workspace(workspaceId), signal)
      );
    }

    const tool = await build();
    return tool && { tool, pins };
  };
}
