import { z } from "zod";
import type { Matrix } from "@/lib/core/permissions";
import { PERMISSIONS_NAME } from "@/lib/core/permissions-document";
import type { RunSnapshot } from "@/lib/core/run";
import { cached, FRESH_MS } from "@/lib/platform/cache";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import type { Documents } from "@/lib/platform/documents";
import type { PermissionSource } from "@/lib/runtime/engine";

const Managed = z.object({ customer: z.object({ managed_by: z.string().nullish() }) });
const HoldsCustomer = z.union([Managed, z.object({ order: Managed }).transform(({ order }) => order)]);

const READS_CUSTOMER = ["refund.read_order", "action.check"];

/** A notice's plan reads no order, so for that the one that the run has read stands in. */
function managerOf({ workflow, outputs }: RunSnapshot, facts: unknown): string | null {
  const read = Object.keys(outputs).findLast((id) =>
    READS_CUSTOMER.includes(workflow.steps.get(id)?.uses ?? ""),
  );
  return HoldsCustomer.safeParse(facts ?? (read && outputs[read])).data?.customer.managed_by ?? null;
}

/** What the gateway judges by. A change of the matrix or of someone's role reaches it within `FRESH_MS`. */
export function permissionSource(from: {
  workspace: WorkspaceScope;
  permissions: Documents<Matrix>;
}): PermissionSource {
  return {
    matrixOf: (workspaceId) => from.permissions.require(workspaceId, PERMISSIONS_NAME),
    staffMember: cached(async (workspaceId: string, userId: string) => {
      const select = { role: true, user: { select: { email: true } } };
      const membership = await from
        .workspace(workspaceId)
        .membership.findFirst({ where: { userId }, select });
      return membership && { role: membership.role, email: membership.user.email };
    }, FRESH_MS),
    managerOf,
  };
}
