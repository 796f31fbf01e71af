import { checkShopConnector } from "@/lib/after-sales/check-operations";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";
import { invalidFields } from "../service-error";

/** Adds a version, for runs that have yet to use the connector. It does not switch it on. Returns its number. */
export async function publishConnector(
  app: App,
  workspaceId: string,
  name: string,
  document: object,
  by: string,
  check?: (latest: number) => void,
) {
  const { problems } = checkShopConnector(document);
  if (problems.length > 0)
    throw invalidFields(
      problems.map(({ path, message }) => ({ field: path.join(".") || "document", message })),
    );
  const version = await app.connectors.publish(workspaceId, name, document, by, check);
  app.notifier.soon([topics.connectors(workspaceId)]);
  return version;
}
