import { listRefusals } from "@/lib/services/permissions/refusals";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listRefusals);
