import { z } from "zod";
import { REFUSALS, type Refusal } from "@/lib/core/controls";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";

const RUNS_NAMED = 5;

const Groups = z.array(
  z.object({
    verdict: z.enum(["command.applied", "command.refused"]).nullable(),
    refusal: z.enum(Object.keys(REFUSALS) as Refusal[]).nullable(),
    runs: z.int(),
    examples: z.array(z.object({ id: z.string(), reference: z.string().nullable() })),
  }),
);

/** What the runs that a migration asked have answered so far, read from their own events. */
export async function getMigrationOutcome(app: App, actor: Actor, input: unknown) {
  authorize(actor, "workflows.read");
  const { id } = parseInput(z.object({ id: z.guid() }), input);
  const groups = Groups.parse(
    await app.db.$queryRaw`
      SELECT events.type AS verdict, events.data ->> 'refusal' AS refusal, count(*)::int AS runs,
        to_jsonb(
          (array_agg(jsonb_build_object('id', runs.id, 'reference', runs.reference) ORDER BY runs.id))[1:${RUNS_NAMED}::int]
        ) AS examples
      FROM signals
      JOIN runs ON runs.id = signals.run_id
      LEFT JOIN events ON events.stream_id = runs.id AND events.type LIKE 'command.%' AND events.data ->> 'id' = ${id}
      WHERE signals.workspace_id = ${actor.workspaceId}::uuid AND signals.interrupt_id = ${id}
      GROUP BY 1, 2 ORDER BY 3 DESC, 2`,
  );
  const countOf = (verdict: string | null) => groups.find((group) => group.verdict === verdict)?.runs ?? 0;
  return {
    moved: countOf("command.applied"),
    unanswered: countOf(null),
    stayed: groups.flatMap(({ refusal, runs, examples }) =>
      refusal ? [{ why: REFUSALS[refusal], runs, examples }] : [],
    ),
  };
}
export type MigrationOutcome = Awaited<ReturnType<typeof getMigrationOutcome>>;
