import { getConversation } from "@/lib/services/conversations/detail";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getConversation);
