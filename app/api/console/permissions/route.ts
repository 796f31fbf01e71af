import { viewPermissions } from "@/lib/services/permissions/view";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewPermissions);
