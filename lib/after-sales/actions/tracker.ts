import { Failure } from "@/lib/core/failure";
import { jsonText } from "@/lib/core/json-text";
import { Summary } from "@/lib/core/run";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { EFFECT_OUTCOMES, toOutcome } from "@/lib/runtime/ledger";
import { type Tracker, trackerOf } from "../chat/tracker";
import { outcomeOf } from "../refund/outcome";
import { type Locale, WORDING } from "../wording";
import { ACTION_NAMES, isChange } from "./names";
import { trackerOfChange } from "./outcome";

const StoredFailure = jsonText(Failure).nullable();
const StoredSummary = jsonText(Summary).nullable();

/** The trackers of a customer's actions by run id, newest first. Any other run is left out. */
export async function readTrackers(
  db: WorkspaceDatabase,
  customerId: string,
  runIds: string[],
  locale: Locale,
): Promise<Record<string, Tracker>> {
  const runs = await db.run.findMany({
    where: { id: { in: runIds }, customerId, workflow: { in: ACTION_NAMES } },
    select: {
      id: true,
      workflow: true,
      status: true,
      failure: true,
      setback: true,
      summary: true,
      effects: EFFECT_OUTCOMES,
    },
    orderBy: { id: "desc" },
  });
  const trackers = runs.map(({ id, workflow, status, ...stored }): [string, Tracker] => {
    const run = {
      status,
      failure: StoredFailure.parse(stored.failure),
      setback: StoredFailure.parse(stored.setback),
      summary: StoredSummary.parse(stored.summary),
      effects: stored.effects.map(toOutcome),
    };
    if (isChange(workflow)) return [id, trackerOfChange(workflow, run, locale)];
    const approved = run.effects.some((effect) => effect.money);
    return [id, trackerOf(outcomeOf(run), approved, WORDING[locale])];
  });
  return Object.fromEntries(trackers);
}
