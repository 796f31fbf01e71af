import { listPayouts } from "@/lib/services/books/payouts";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listPayouts);
