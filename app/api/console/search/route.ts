import { search } from "@/lib/services/search";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(search);
