import { listOutcomes } from "@/lib/services/desk/outcomes";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listOutcomes);
