import type { RefusalRow } from "@/lib/services/permissions/refusals";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { live } from "../live/queries";

/** No event tells of another admin's version. */
const REREAD_MS = 5000;

export function permissionsQuery(version: string | undefined) {
  return { ...live<PermissionsView>([], "permissions", { version }), refetchInterval: REREAD_MS };
}

export function refusalsQuery() {
  return live<RefusalRow[]>(["runs"], "permissions/refusals");
}
