import type { App } from "@/lib/services/app";

const RUNS_PER_PAGE = 500;

export function groupBy<Row>(rows: Row[], keyOf: (row: Row) => string): (key: string) => Row[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row)) ?? [];
    group.push(row);
    groups.set(keyOf(row), group);
  }
  return (key) => groups.get(key) ?? [];
}

export async function readEvents({ db }: App, streamIds: string[]) {
  const rows = await db.event.findMany({
    where: { streamId: { in: streamIds } },
    orderBy: { sequence: "asc" },
  });
  const events = rows.map((row) => ({
    ...row,
    atMs: row.at.getTime(),
    data: row.data as Record<string, unknown>,
  }));
  return groupBy(events, (event) => event.streamId);
}

async function readPage(app: App, skip: number) {
  const { db } = app;
  const include = { effects: true, approvals: true };
  const runs = await db.run.findMany({ include, orderBy: { id: "asc" }, skip, take: RUNS_PER_PAGE });
  const ids = runs.map(({ id }) => id);
  const keys = runs.flatMap(({ effects }) => effects.map(({ key }) => key));
  const where = { runId: { in: ids } };

  const events = await readEvents(app, ids);
  const attempts = groupBy(await db.attempt.findMany({ where }), (row) => row.runId);
  const signals = groupBy(await db.signal.findMany({ where }), (row) => row.runId);
  const spent = groupBy(await db.usedApproval.findMany({ where }), (row) => row.runId);
  const held = await db.reservation.findMany({ where: { effectKey: { in: keys } } });
  const reservations = groupBy(held, (row) => row.effectKey);

  return runs.map((run) => ({
    ...run,
    events: events(run.id),
    attempts: attempts(run.id),
    signals: signals(run.id),
    spent: spent(run.id),
    effects: run.effects.map((effect) => ({ ...effect, reservations: reservations(effect.key) })),
  }));
}

/** All that the database holds of one run. */
export type RunRecords = Awaited<ReturnType<typeof readPage>>[number];
export type EffectRecord = RunRecords["effects"][number];

export async function* readRuns(app: App): AsyncGenerator<RunRecords> {
  const count = await app.db.run.count();
  for (let skip = 0; skip < count; skip += RUNS_PER_PAGE) yield* await readPage(app, skip);
}
