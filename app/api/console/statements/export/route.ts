import { exportLines } from "@/lib/services/statements/export";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(exportLines);
