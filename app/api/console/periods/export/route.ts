import { exportPeriod } from "@/lib/services/books/export";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(exportPeriod);
