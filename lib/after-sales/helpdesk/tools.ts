import { z } from "zod";
import { type Failed, failed, ok } from "@/lib/core/failure";
import type { ActionTool, ReadTool } from "@/lib/core/tool";
import type { Providers } from "../tools/providers";
import { TicketAddress } from "./ticket";

export const NewComment = TicketAddress.extend({ text: z.string().min(1) }).strict();
export type NewComment = z.infer<typeof NewComment>;

/** The duty may have passed to another helpdesk, where the same id is a stranger's ticket. */
function refuseElsewhere(providers: Providers, { connector }: TicketAddress): Failed | null {
  return providers.pins.helpdesk?.connector === connector
    ? null
    : failed("INVALID_INPUT", "not_found", `${connector} no longer answers tickets.`);
}

function ticketReader(name: "get_ticket" | "list_comments", description: string) {
  return async (providers: Providers): Promise<ReadTool<TicketAddress> | null> => {
    const read = await providers.read(name);
    return (
      read && {
        kind: "read",
        name,
        description,
        input: TicketAddress,
        read: async (address, caller) => refuseElsewhere(providers, address) ?? read(address, caller),
      }
    );
  };
}

export const getTicketTool = ticketReader("get_ticket", "Reads a ticket, and who its requester is.");
export const listCommentsTool = ticketReader("list_comments", "Lists a ticket's comments, oldest first.");

export async function addCommentTool(providers: Providers): Promise<ActionTool<NewComment> | null> {
  const add = await providers.action("add_comment");
  return (
    add && {
      ...add,
      input: NewComment,
      undo: { kind: "irreversible" },
      plan: async ({ text, ...address }, caller) =>
        refuseElsewhere(providers, address) ??
        add.plan({ ticket_id: address.ticket_id, text, public: true }, caller),
    }
  );
}

/** ASCII only: Unicode's rules would make the Kelvin sign a k, and so one address of two. */
function foldCase(email: string): string {
  return email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** For a run that has no customer yet. One that has is refused any other. */
export async function findCustomerTool(providers: Providers): Promise<ReadTool<{ email: string }> | null> {
  const findCustomer = await providers.read("find_customer");
  const listOrders = await providers.read("list_orders");
  if (!findCustomer || !listOrders) return null;
  return {
    kind: "read",
    name: "find_customer",
    description: "Finds the customer who has exactly this email address, and the numbers of their orders.",
    input: z.strictObject({ email: z.string().min(1) }),
    async read({ email }, caller) {
      const found = await findCustomer({ email: foldCase(email) }, caller);
      if (found.kind === "failed") return found;
      const { id, email: theirs } = found.value.value;
      // A shop's search can match loosely.
      if (foldCase(theirs ?? "") !== foldCase(email))
        return failed("INVALID_INPUT", "not_found", "No customer has that email address.");

      const orders = await listOrders({ customer_id: id }, caller);
      if (orders.kind === "failed") return orders;
      const order_ids = orders.value.value.flatMap((order) => (order.customer.id === id ? order.id : []));
      return ok({ owner: caller.customerId && id, value: { id, order_ids } });
    },
  };
}
