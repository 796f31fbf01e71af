import { z } from "zod";
import { failed } from "@/lib/core/failure";
import type { ActionTool } from "@/lib/core/tool";
import type { Providers } from "./providers";

const Notice = z.strictObject({ subject: z.string(), text: z.string() });

/** It names no recipient. That is the run's customer, at the address that the shop has for them. */
export async function notifyTool(providers: Providers): Promise<ActionTool<z.infer<typeof Notice>> | null> {
  const send = await providers.action("send_message");
  if (!send) return null;
  const needsAddress = await providers.takes("send_message", "email");
  const listOrders = needsAddress ? await providers.read("list_orders") : null;

  return {
    ...send,
    name: "notify_customer",
    input: Notice,
    undo: { kind: "irreversible" },
    async plan(notice, caller) {
      const message = { customer_id: caller.customerId, ...notice };
      if (!needsAddress) return send.plan(message, caller);

      const orders = await listOrders?.({ customer_id: caller.customerId }, caller);
      if (orders?.kind === "failed") return orders;
      const own = orders?.value.value.find(
        ({ customer }) => customer.id === caller.customerId && customer.email,
      );
      if (!own)
        return failed("INVALID_INPUT", "no_address", "The shop has no email address for the customer.");
      return send.plan({ ...message, email: own.customer.email }, caller);
    },
  };
}
