import { getMigrationOutcome } from "@/lib/services/workflows/migration-outcome";
import { staffRoute } from "../../../staff-route";

export const GET = staffRoute(getMigrationOutcome);
