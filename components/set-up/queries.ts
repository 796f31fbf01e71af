import type { Checklist } from "@/lib/services/set-up/checklist";
import { live } from "../live/queries";

export const checklistQuery = live<Checklist>(["connectors", "runs"], "set-up");
