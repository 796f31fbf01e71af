import { getVersion } from "@/lib/services/workflows/version";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getVersion);
