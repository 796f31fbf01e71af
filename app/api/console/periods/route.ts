import { viewPeriod } from "@/lib/services/books/periods";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewPeriod);
