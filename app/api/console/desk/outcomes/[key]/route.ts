import { getOutcome } from "@/lib/services/desk/outcome";
import { staffRoute } from "../../../staff-route";

export const GET = staffRoute((app, staff, { key }) => getOutcome(app, staff, key));
