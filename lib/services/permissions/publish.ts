import { checkPermissions, PERMISSIONS_NAME, PermissionsDocument } from "@/lib/core/permissions-document";
import type { Problem } from "@/lib/core/problem";
import { FRESH_MS } from "@/lib/platform/cache";
import { wakeRuns } from "@/lib/runtime/store/wake";
import type { App } from "../app";
import { invalidFields } from "../service-error";

export function permissionProblems({ engine }: App, document: unknown): Problem[] {
  return checkPermissions(document, engine.catalogue);
}

/**
 * Adds a version, which running runs follow too. Returns its number.
 * `check` sees the version that would be replaced, and may throw to keep it.
 */
export async function publishPermissions(
  app: App,
  workspaceId: string,
  document: unknown,
  by: string,
  check?: (latest: number) => void,
): Promise<number> {
  const problems = permissionProblems(app, document);
  if (problems.length > 0)
    throw invalidFields(
      problems.map(({ path, message }) => ({ field: path.join(".") || "document", message })),
    );
  const version = await app.permissions.publish(
    workspaceId,
    PERMISSIONS_NAME,
    PermissionsDocument.parse(document),
    by,
    check,
  );
  // By then every worker has the new version.
  await wakeRuns(app, workspaceId, "outside_hours", FRESH_MS);
  return version;
}
