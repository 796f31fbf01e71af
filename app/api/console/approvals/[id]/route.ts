import { getApprovalCard } from "@/lib/services/approvals/card";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute((app, staff, { id }) => getApprovalCard(app, staff, id));
