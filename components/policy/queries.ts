import type { PolicyHistory } from "@/lib/services/policy/history";
import type { PolicyView } from "@/lib/services/policy/view";
import { live } from "../live/queries";
import type { Params } from "../ui/address";

export const policyQuery = live<PolicyView>(["policy"], "policy");

export function versionsQuery({ after }: Params) {
  return live<PolicyHistory>(["policy"], "policy/versions", { after });
}
