import { SetupError } from "@/lib/platform/setup-error";
import type { App } from "@/lib/services/app";

export async function requireConnector(app: App, workspaceId: string, name: string) {
  const definition = await app.connectors.latest(workspaceId, name);
  if (definition) return definition;
  const names = await app.connectors.names(workspaceId);
  throw new SetupError(
    `There is no connector called ${name} (the install has ${names.join(", ") || "none"}).`,
  );
}
