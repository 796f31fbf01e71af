import { viewAccount } from "@/lib/services/alerts/accounts";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewAccount);
