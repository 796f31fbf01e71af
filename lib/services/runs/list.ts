import { z } from "zod";
import { ACTION_NAMES } from "@/lib/after-sales/actions/names";
import { Standing } from "@/lib/core/run-status";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { runsMatching } from "./matching";
import { RUN_ROW, toRunRow } from "./row";

export const RUNS_PER_PAGE = 50;

const RunFilter = z.object({
  standing: Standing.optional(),
  /** Every message in a chat is a run, and they would bury the actions. */
  workflow: z.enum(["actions", "chat", "all", ...ACTION_NAMES]).default("actions"),
  q: z.string().trim().optional(),
  /** The last run of the page before. */
  after: z.guid().optional(),
});

/** Newest first. Ids are ordered by time, so a page keeps its rows however many runs start meanwhile. */
export async function listRuns(app: App, actor: Actor, input: unknown) {
  authorize(actor, "runs.read");
  const { standing, workflow, q, after } = parseInput(RunFilter, input);
  const db = app.workspace(actor.workspaceId);

  const found = await db.run.findMany({
    where: {
      standing,
      workflow: workflow === "all" ? undefined : { in: workflow === "actions" ? ACTION_NAMES : [workflow] },
      id: after && { lt: after },
      ...(q && (await runsMatching(db, q))),
    },
    select: RUN_ROW,
    orderBy: { id: "desc" },
    take: RUNS_PER_PAGE + 1,
  });
  const rows = found.slice(0, RUNS_PER_PAGE).map(toRunRow);
  return { rows, next: found.length > rows.length ? (rows.at(-1)?.id ?? null) : null };
}
export type RunPage = Awaited<ReturnType<typeof listRuns>>;
