import { openProviderList } from "@/lib/services/connectors/provider-list";

/** All of a workspace's `list_refunds` or `list_refunded_orders` between two moments. */
export async function readProviderList({ app, workspaceId }, name, fromMs: number, toMs: number) {
  const list = await openProviderList(app, workspaceId, name);
  const records = [];
  for await (const window of list.windows({ fromMs, toMs })) records.push(...window.records);
  return records;
}
