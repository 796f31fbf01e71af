import { queryOptions } from "@tanstack/react-query";
import type { DraftCheck } from "@/lib/services/workflows/draft";
import { sizeProblem } from "@/lib/services/workflows/draft-size";
import type { WorkflowList } from "@/lib/services/workflows/list";
import type { MigrationOutcome } from "@/lib/services/workflows/migration-outcome";
import type { RunsAtSteps, WorkflowVersion } from "@/lib/services/workflows/version";
import { live } from "../live/queries";
import { goToSignIn, UNREACHABLE } from "../live/read";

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
  return queryOptions({
    queryKey: ["workflows/check", { text }],
    queryFn: ({ signal }) => checkDraft(text, signal),
    staleTime: "static",
    refetchInterval: false,
    gcTime: 0,
  });
}

async function checkDraft(text: string, signal: AbortSignal): Promise<DraftCheck> {
  const tooLarge = sizeProblem(text);
  if (tooLarge) return { problems: [{ line: 1, message: tooLarge }], document: null };

  const request = { method: "POST", body: JSON.stringify({ text }), signal };
  const response = await fetch("/api/console/workflows/check", request).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response.json();
  if (response.status === 401) goToSignIn();
  const { detail } = await response.json().catch(() => ({ detail: UNREACHABLE }));
  throw new Error(detail);
}
