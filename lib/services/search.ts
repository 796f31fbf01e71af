import { z } from "zod";
import { type Actor, authorize } from "./actor";
import type { App } from "./app";
import { runsMatching } from "./runs/matching";
import { RUN_ROW, toRunRow } from "./runs/row";
import { parseInput } from "./service-error";

const MOST_RESULTS = 8;

const Search = z.object({ q: z.string().trim() });

/** Finds an order, a customer, a run or a provider's reference. */
export async function search(app: App, actor: Actor, input: unknown) {
  authorize(actor, "runs.read");
  const { q } = parseInput(Search, input);
  const db = app.workspace(actor.workspaceId);

  const runs = await db.run.findMany({
    where: await runsMatching(db, q),
    select: RUN_ROW,
    // By name, which puts a customer's refunds before their many chat turns.
    orderBy: [{ workflow: "desc" }, { id: "desc" }],
    take: MOST_RESULTS,
  });
  return { runs: runs.map(toRunRow) };
}
export type SearchResults = Awaited<ReturnType<typeof search>>;
