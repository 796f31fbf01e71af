import { getApp } from "@/lib/services/app";
import { decideApproval } from "@/lib/services/approvals/decide";
import { listApprovals } from "@/lib/services/approvals/list";
import { ServiceError } from "@/lib/services/service-error";
import { requireStaff } from "../../../auth";
import { readJson, respond } from "../../respond";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listApprovals);

/** A decision. It is no server action, because a page sends those one at a time, and a slow one would hold up the rest. */
export function POST(request: Request) {
  return respond(async () => {
    const staff = await requireStaff();
    // A page of another origin cannot send this type without a preflight, which is never granted.
    if (request.headers.get("content-type") !== "application/json")
      throw new ServiceError("forbidden", "A decision must be sent as application/json.");
    await decideApproval(getApp(), staff, await readJson(request));
    return { decided: true };
  });
}
