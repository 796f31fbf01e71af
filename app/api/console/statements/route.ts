import { summariseStatements } from "@/lib/services/statements/summary";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(summariseStatements);
