import { ConversationsScreen } from "@/components/conversations/conversations-screen";
import { conversationQuery, inboxQuery } from "@/components/conversations/queries";
import { getConversation } from "@/lib/services/conversations/detail";
import { listConversations } from "@/lib/services/conversations/list";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Conversations" };

export default function ConversationsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/conversations", searchParams, async ({ app, staff, params, queries }) => {
    queries.setQueryData(inboxQuery(params).queryKey, await listConversations(app, staff, params));
    const { id } = params;
    if (id) {
      // One that cannot be read says so in its own pane, beside an inbox that still works.
      const { queryKey } = conversationQuery(id);
      await queries.prefetchQuery({ queryKey, queryFn: () => getConversation(app, staff, { id }) });
    }
    return <ConversationsScreen />;
  });
}
