import { z } from "zod";
import { Change } from "@/lib/after-sales/backtest/changes";
import { ChangedRequest } from "@/lib/after-sales/backtest/findings";
import { jsonText } from "@/lib/core/json-text";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { Report } from "./report";

const PAGE_SIZE = 10;

const Named = z.object({ id: z.uuid() });
const RowsQuery = Named.extend({
  change: Change,
  bar: z
    .string()
    .regex(/^\d{4}-\d\d(-\d\d)?$/)
    .optional(),
  after: z.coerce.number().pipe(z.int32().nonnegative()).default(0),
});
const Rows = jsonText(z.array(ChangedRequest));

export async function viewBacktest(app: App, staff: Staff, input: unknown) {
  authorize(staff, "policy.read");
  const { id } = parseInput(Named, input);
  const db = app.workspace(staff.workspaceId);
  const backtest = await db.backtest.findFirst({ where: { id } });
  if (!backtest?.report)
    throw new ServiceError("not_found", "That backtest is no longer kept. Run it again.");
  const report = jsonText(Report).parse(backtest.report);
  return { ...report, id, startedAt: backtest.startedAt.toISOString() };
}
export type BacktestView = Awaited<ReturnType<typeof viewBacktest>>;

/** The requests behind one of a backtest's figures, or behind one bar of it, oldest first. */
export async function listChanges(app: App, staff: Staff, input: unknown) {
  authorize(staff, "policy.read");
  const { id, change, bar, after } = parseInput(RowsQuery, input);
  // A stored page may hold a single row.
  const pages = await app.workspace(staff.workspaceId).backtestPage.findMany({
    where: { backtestId: id, change, bar, lastPlace: { gt: after } },
    orderBy: { lastPlace: "asc" },
    take: PAGE_SIZE + 1,
  });
  const following = pages.flatMap((page) => Rows.parse(page.rows)).filter(({ place }) => place > after);
  const rows = following.slice(0, PAGE_SIZE);
  return { rows, next: following.length > PAGE_SIZE ? String(rows.at(-1)?.place) : null };
}
export type ChangePage = Awaited<ReturnType<typeof listChanges>>;
