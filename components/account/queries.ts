import type { AccountView } from "@/lib/services/alerts/accounts";
import { live } from "../live/queries";

export const accountQuery = live<AccountView>(["approvals"], "account");
