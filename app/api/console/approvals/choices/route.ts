import { readFilterChoices } from "@/lib/services/approvals/choices";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(readFilterChoices);
