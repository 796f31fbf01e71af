import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { writeYaml } from "@/lib/platform/structured-text";
import type { App } from "../app";
import { OPERATOR } from "../install";
import { nameActors } from "../name-actors";
import { ServiceError } from "../service-error";

export const Named = z.object({ connector: Name });

/** Past the cache, because a person may have published it from another process a moment ago. */
export async function findConnector(app: App, workspaceId: string, name: string) {
  const latest = await app.workspace(workspaceId).document.findFirst({
    where: { kind: "connector", name },
    orderBy: { version: "desc" },
    select: { version: true },
  });
  if (!latest) throw new ServiceError("not_found", "There is no such connector.");
  return app.connectors.at(workspaceId, name, latest.version);
}

/** A version as it was written, with no default filled in. */
export async function findText(app: App, workspaceId: string, name: string, version: number) {
  const where = { kind: "connector", name, version };
  const row = await app.workspace(workspaceId).document.findFirst({ where });
  if (!row) throw new ServiceError("not_found", "The connector has no such version.");
  return writeYaml(row.body);
}

/** What to call those who change a connector or its secrets. */
export async function nameAuthors(app: App, workspaceId: string, refs: string[]) {
  const nameOf = await nameActors(app, workspaceId, refs);
  return (ref: string) => {
    if (ref === OPERATOR) return "The countersign command";
    return ref.startsWith("connector:") ? "The provider" : nameOf(ref);
  };
}
