import { z } from "zod";
import type { App } from "../app";

const Count = z.int().default(0);

const Counts = z.object({
  version: Count,
  runs: Count,
  unfinished: Count,
  succeeded: Count,
  failed: Count,
  recoveries: Count,
  escalations: Count,
});

/** The figures of each version of a workflow. A run that was moved counts, whole, where it is now. */
export async function countRuns(app: App, workspaceId: string, workflow: string) {
  const rows = await app.db.$queryRaw`
    SELECT workflow_version AS version,
      count(*)::int AS runs,
      count(*) FILTER (WHERE standing NOT IN ('succeeded', 'stopped'))::int AS unfinished,
      count(*) FILTER (WHERE status = 'SUCCEEDED')::int AS succeeded,
      count(*) FILTER (WHERE status = 'FAILED')::int AS failed,
      coalesce(sum((progress ->> 'recoveries')::int), 0)::int AS recoveries,
      coalesce(sum((progress ->> 'escalations')::int), 0)::int AS escalations
    FROM runs WHERE workspace_id = ${workspaceId}::uuid AND workflow = ${workflow}
    GROUP BY workflow_version`;
  const counted = z.array(Counts).parse(rows);

  return (version: number) => {
    const { version: _, ...counts } = counted.find((row) => row.version === version) ?? Counts.parse({});
    // A run that was declined or cancelled did as it was told, and is neither a success nor an error.
    const judged = counts.succeeded + counts.failed;
    return { ...counts, successRate: judged > 0 ? counts.succeeded / judged : null };
  };
}
