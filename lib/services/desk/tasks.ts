import { z } from "zod";
import { debtOf } from "@/lib/core/effect";
import { EFFECT_OUTCOMES, moneyOf, toOutcome } from "@/lib/runtime/ledger";
import { type Actor, authorize, can } from "../actor";
import type { App } from "../app";
import { subjectOf } from "../runs/row";
import { StoredSummary } from "../runs/stored";
import { parseInput } from "../service-error";
import { explainTask } from "./explain-task";
import { noSuchPage, pageOf, ROWS_PER_PAGE } from "./page";

const TaskFilter = z.object({ after: z.guid().optional() });

function unpaidOf(run: { summary: string | null; effects: Parameters<typeof toOutcome>[0][] }) {
  return debtOf(run.effects.map(toOutcome), StoredSummary.parse(run.summary)?.adjustment?.to)?.unpaid;
}

/** Open tasks, the oldest first. */
export async function listTasks(app: App, actor: Actor, input: unknown) {
  authorize(actor, "desk.read");
  const { after } = parseInput(TaskFilter, input);
  const db = app.workspace(actor.workspaceId);

  const last = after && (await db.task.findFirst({ where: { id: after } }));
  if (last === null) throw noSuchPage();
  const later = last && {
    OR: [{ openedAt: { gt: last.openedAt } }, { openedAt: last.openedAt, id: { gt: last.id } }],
  };
  const tasks = await db.task.findMany({
    where: { closedAt: null, ...later },
    include: {
      run: { select: { workflow: true, customerId: true, summary: true, effects: EFFECT_OUTCOMES } },
    },
    orderBy: [{ openedAt: "asc" }, { id: "asc" }],
    take: ROWS_PER_PAGE + 1,
  });
  const effects = await db.effect.findMany({
    where: { key: { in: tasks.map((task) => task.subject) } },
    omit: { request: true },
  });

  const rows = tasks.map(({ id, kind, subject, runId, run, openedAt }) => {
    const effect = effects.find(({ key }) => key === subject);
    const unpaid = kind === "money_owed" ? unpaidOf(run) : undefined;
    return {
      id,
      ...explainTask(kind),
      runId,
      workflow: run.workflow,
      ...subjectOf(run),
      money: unpaid ?? (effect ? moneyOf(effect) : null),
      providerRef: effect?.providerRef ?? null,
      providerReason: effect?.settlementReason ?? null,
      workflowVersion: effect ? null : subject,
      openedAt: openedAt.toISOString(),
    };
  });
  return { ...pageOf(rows), mayClose: can(actor, "tasks.close") };
}
export type TaskPage = Awaited<ReturnType<typeof listTasks>>;
export type TaskRow = TaskPage["rows"][number];
