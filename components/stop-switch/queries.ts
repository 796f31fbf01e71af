import type { HeldCount, HeldPage, SwitchRecords, SwitchView } from "@/lib/services/stop-switch/view";
import { live } from "../live/queries";
import type { Params } from "../ui/address";

export const switchQuery = live<SwitchView>(["policy"], "switch");
export const heldQuery = live<HeldCount>(["policy", "runs"], "switch/held");
export const switchRecordsQuery = live<SwitchRecords>(["policy"], "switch/records");

export function heldRunsQuery({ after }: Params) {
  return live<HeldPage>(["policy", "runs"], "switch/runs", { after });
}
