import type { DraftCheck } from "@/lib/services/workflows/draft";
import { sizeProblem } from "@/lib/services/workflows/draft-size";
import type { WorkflowList } from "@/lib/services/workflows/list";
import type { MigrationOutcome } from "@/lib/services/workflows/migration-outcome";
import type { RunsAtSteps, WorkflowVersion } from "@/lib/services/workflows/version";
import { draftQuery } from "../editor/draft-query";
import { live } from "../live/queries";

export type VersionAddress = { workflow: string; version: number };

/** The figures read every run that there has been, which is too much to do whenever one changes. */
const FIGURES_MS = 5000;

export function workflowsQuery(workflow: string | undefined) {
  return { ...live<WorkflowList>([], "workflows", { workflow }), refetchInterval: FIGURES_MS };
}

/** A version never changes. */
export function versionQuery({ workflow, version }: VersionAddress) {
  const query = live<WorkflowVersion>([], "workflows/version", { workflow, version: String(version) });
  return { ...query, staleTime: "static" as const, refetchInterval: false as const };
}

export function runsAtStepsQuery({ workflow, version }: VersionAddress) {
  return live<RunsAtSteps>(["runs"], "workflows/positions", { workflow, version: String(version) });
}

export function migrationQuery(id: string) {
  return live<MigrationOutcome>(["runs"], `workflows/migrations/${encodeURIComponent(id)}`);
}

export function draftCheckQuery(text: string) {
  const tooLarge = sizeProblem(text);
  const known = tooLarge ? { problems: [{ line: 1, message: tooLarge }], document: null } : undefined;
  return draftQuery<DraftCheck>("workflows/check", { text }, known);
}
