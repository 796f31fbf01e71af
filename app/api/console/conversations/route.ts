import { listConversations } from "@/lib/services/conversations/list";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listConversations);
