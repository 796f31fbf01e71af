import { readChecklist } from "@/lib/services/set-up/checklist";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(readChecklist);
