import { listPolicyVersions } from "@/lib/services/policy/history";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listPolicyVersions);
