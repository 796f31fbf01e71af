import type { ConversationDetail } from "@/lib/services/conversations/detail";
import type { ConversationPage } from "@/lib/services/conversations/list";
import type { CustomerOrders, Variants } from "@/lib/services/conversations/orders";
import { live } from "../live/queries";
import type { Params } from "../ui/address";

const pathOf = (id: string) => `conversations/${encodeURIComponent(id)}`;

export function inboxQuery({ tab, q, after }: Params) {
  return live<ConversationPage>(["conversations"], "conversations", { tab, q, after });
}

export function conversationQuery(id: string, before?: number) {
  return live<ConversationDetail>(["conversations", "runs"], pathOf(id), { before: before?.toString() });
}

/** Each read is a call to the shop, so it is made again only each minute, or when the `progress` of the customer's runs changes. */
export function ordersQuery(id: string, progress: string) {
  const query = live<CustomerOrders>([], `${pathOf(id)}/orders`, { progress });
  return { ...query, staleTime: "static" as const, gcTime: 0, refetchInterval: 60_000 };
}

export function variantsQuery(id: string, product: string, currency: string) {
  return live<Variants>([], `${pathOf(id)}/product`, { product, currency });
}
