import { listLines } from "@/lib/services/statements/lines";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listLines);
