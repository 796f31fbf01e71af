import type { Problem } from "@/lib/core/problem";
import { checkWorkflow } from "@/lib/core/workflow-check";
import type { App } from "../app";
import { invalidFields } from "../service-error";

export function workflowProblems({ engine }: App, document: unknown): Problem[] {
  return checkWorkflow(document, { handlers: Object.keys(engine.handlers), tools: engine.catalogue });
}

/** Adds a version, for runs that start from now on. Returns its number. */
export async function publishChecked(
  app: App,
  workspaceId: string,
  name: string,
  document: object,
  by: string,
) {
  const problems = workflowProblems(app, document);
  if (problems.length === 0) return app.workflows.publish(workspaceId, name, document, by);
  throw invalidFields(
    problems.map(({ path, message }) => ({ field: path.join(".") || "document", message })),
  );
}
