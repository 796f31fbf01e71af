import { barOf, Choices } from "@/lib/after-sales/backtest/choices";
import { Findings, type Page } from "@/lib/after-sales/backtest/findings";
import { Replay } from "@/lib/after-sales/backtest/replay";
import { DAY_MS, HOUR_MS, PolicyDocument } from "@/lib/after-sales/policy";
import { dayAt, shiftDay, spanOfDay } from "@/lib/core/days";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { readLatestPolicy } from "../policy/read";
import { parseInput, ServiceError } from "../service-error";
import { countHistory, readHistory } from "./history";
import type { Report } from "./report";

const Request = Choices.extend({ draft: PolicyDocument });

/** The last one names the backtest, which can then be read. */
export type Progress = { done: number; total: number; id?: string };

const MOST_REQUESTS = 1_000_000;
const FEWEST_BARS = 7;

/** Replays a draft over past requests, as far as the caller reads. One who stops early leaves nothing behind. */
export async function startBacktest(
  app: App,
  staff: Staff,
  input: unknown,
): Promise<AsyncGenerator<Progress>> {
  authorize(staff, "policy.read");
  const plan = await planBacktest(app, staff, parseInput(Request, input));
  return replayAndKeep(app, staff, plan);
}

async function planBacktest(
  app: App,
  { workspaceId }: Staff,
  { draft, ...choices }: Choices & { draft: PolicyDocument },
) {
  const published = await readLatestPolicy(app.workspace(workspaceId));
  const timeZone = await app.timeZoneOf(workspaceId);
  const today = dayAt(app.clock.nowMs(), timeZone);
  const firstDay = shiftDay(today, 1 - choices.days);
  const startsAtMs = spanOfDay(firstDay, timeZone).fromMs;
  // Refunds from before the period still use up their customers' allowances.
  const leadInDays = Math.max(draft.allowance_days, published.document.allowance_days);
  const stretch = {
    workspaceId,
    fromMs: startsAtMs - leadInDays * DAY_MS,
    untilMs: spanOfDay(today, timeZone).untilMs,
    withImported: choices.withImported,
  };

  const total = await countHistory(app, stretch, MOST_REQUESTS + 1);
  if (total > MOST_REQUESTS) {
    const most = MOST_REQUESTS.toLocaleString("en");
    throw new ServiceError(
      "too_large",
      `A backtest reads at most ${most} requests. Choose a shorter period.`,
    );
  }
  const days = Array.from({ length: choices.days }, (_, index) => shiftDay(firstDay, index));
  const bars = [...new Set(days.map((day) => barOf(day, choices)))];
  return { draft, choices, published, timeZone, startsAtMs, stretch, total, bars };
}
type Plan = Awaited<ReturnType<typeof planBacktest>>;

async function* replayAndKeep(app: App, staff: Staff, plan: Plan): AsyncGenerator<Progress> {
  const { draft, choices, published, bars, total } = plan;
  const { workspaceId } = staff;
  const db = app.workspace(workspaceId);
  const startedBy = actorRef(staff);
  const { id, startedAt } = await db.backtest.create({ data: { workspaceId, startedBy } });
  try {
    const findings = new Findings();
    let done = 0;
    yield { done, total };
    for await (const count of replayInto(findings, app, plan)) {
      await keepPages(db, workspaceId, id, findings.takePages());
      done += count;
      yield { done, total };
    }

    const report: Report = {
      draft,
      choices,
      publishedVersion: published.version,
      bars: barsFrom(findings.firstBar, bars),
      totals: findings.totals,
    };
    await db.backtest.update({ where: { id }, data: { report: JSON.stringify(report) } });
    const superseded = { startedBy, startedAt: { lt: startedAt }, report: { not: null } };
    const abandoned = { startedAt: { lt: new Date(startedAt.getTime() - HOUR_MS) }, report: null };
    await db.backtest.deleteMany({ where: { OR: [superseded, abandoned] } });
    yield { done, total, id };
  } finally {
    await db.backtest.deleteMany({ where: { id, report: null } });
  }
}

/** A short history is not squeezed into a corner of its chart. */
function barsFrom(first: string | undefined, bars: string[]): string[] {
  return bars.filter(
    (bar, index) => index >= bars.length - FEWEST_BARS || (first !== undefined && bar >= first),
  );
}

/** Yields how many requests it has taken, after each batch. */
async function* replayInto(findings: Findings, app: App, plan: Plan): AsyncGenerator<number> {
  const { draft, choices, published, stretch, timeZone, startsAtMs } = plan;
  // In shadow mode people decide everything. What is worth knowing is what the draft will do once it is off.
  const drafted = new Replay({ ...draft, shadow: false });
  const baseline = choices.against === "published" ? new Replay(published.document) : null;

  for await (const requests of readHistory(app, stretch, timeZone)) {
    for (const request of requests) {
      if (request.atMs < startsAtMs) {
        drafted.recall(request);
        baseline?.recall(request);
        continue;
      }
      const before = baseline ? baseline.decide(request) : request.happened;
      findings.add(request, barOf(request.day, choices), before, drafted.decide(request));
    }
    yield requests.length;
  }
}

/** In SQL, because Prisma's query compiler would take a fifth of the backtest's time over the rows' text. */
async function keepPages(db: WorkspaceDatabase, workspaceId: string, backtestId: string, pages: Page[]) {
  if (pages.length === 0) return;
  const values = pages.map(({ change, bar, rows }) => {
    const lastPlace = rows.at(-1)?.place;
    return Prisma.sql`(${workspaceId}::uuid, ${backtestId}::uuid, ${change}, ${lastPlace}, ${bar}, ${JSON.stringify(rows)})`;
  });
  await db.$executeRaw`
    INSERT INTO backtest_pages (workspace_id, backtest_id, change, last_place, bar, rows) VALUES ${Prisma.join(values)}`;
}
