import { MAX } from "uuid";
import { z } from "zod";
import { PeoplesVerdict } from "@/lib/after-sales/backtest/past-request";
import { DAY_MS, RequestFacts } from "@/lib/after-sales/policy";
import { jsonText } from "@/lib/core/json-text";
import { Prisma } from "@/lib/platform/db/generated/client";
import { JudgementOutcome } from "@/lib/platform/db/generated/enums";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { readLatestPolicy } from "../policy/read";
import { parseInput } from "../service-error";

/** The latest so many say enough, and keep the figures instant however long shadow mode has been on. */
const MOST_PROPOSALS = 10_000;
const DAYS = 90;
const PAGE_SIZE = 10;

const Would = z.enum(JudgementOutcome);
const Count = z.object({ would: Would, verdict: PeoplesVerdict, count: z.int() });

const DisagreementQuery = z.object({
  among: z.enum(["all", "automatic"]),
  /** The run of the last row of the page before. */
  after: z.uuid().default(MAX),
});
const Disagreement = z.object({
  runId: z.string(),
  at: z.date().transform((at) => at.toISOString()),
  would: Would,
  verdict: PeoplesVerdict,
  facts: jsonText(RequestFacts),
  amountMinor: z.number().nullable(),
});

/** The requests that were made in shadow mode, each with what people did. */
function proposalsOf(app: App, { workspaceId }: Staff) {
  return Prisma.sql`
    SELECT j.run_id, j.at, j.would, (SELECT verdict FROM peoples_verdict(j.run_id)) FROM judgements j
    WHERE j.workspace_id = ${workspaceId}::uuid AND j.would IS NOT NULL
      AND j.at > from_ms(${Math.floor(app.clock.nowMs() - DAYS * DAY_MS)})
    ORDER BY j.at DESC, j.run_id DESC LIMIT ${MOST_PROPOSALS}`;
}

/** How often people agreed with the agent in shadow mode: overall, and where the policy would have paid by itself. */
export async function viewAgreement(app: App, staff: Staff) {
  authorize(staff, "policy.read");
  const [{ document }, rows] = await Promise.all([
    readLatestPolicy(app.workspace(staff.workspaceId)),
    app.db.$queryRaw`
      SELECT would::text, verdict, count(*)::int AS count
      FROM (${proposalsOf(app, staff)}) proposals GROUP BY would, verdict`,
  ]);
  const counts = z.array(Count).parse(rows);
  const all = tally(counts);
  return {
    shadow: document.shadow === true,
    days: DAYS,
    /** Whether older proposals of those days were left out. */
    isCut: Object.values(all).reduce((total, count) => total + count) === MOST_PROPOSALS,
    all,
    automatic: tally(counts.filter(({ would }) => would === "automatic")),
  };
}
export type Agreement = Awaited<ReturnType<typeof viewAgreement>>;

function tally(counts: z.infer<typeof Count>[]): Record<PeoplesVerdict, number> {
  const verdicts = { approved: 0, edited: 0, rejected: 0, waiting: 0, undecided: 0 };
  for (const { verdict, count } of counts) verdicts[verdict] += count;
  return verdicts;
}

/** The proposals that people edited or rejected, newest first. */
export async function listDisagreements(app: App, staff: Staff, input: unknown) {
  authorize(staff, "policy.read");
  const { among, after } = parseInput(DisagreementQuery, input);
  const found = await app.db.$queryRaw`
    SELECT p.run_id AS "runId", p.at, p.would::text, p.verdict,
      (SELECT facts FROM judgements WHERE run_id = p.run_id),
      (SELECT amount_minor::float8 FROM approvals WHERE run_id = p.run_id ORDER BY id LIMIT 1) AS "amountMinor"
    FROM (${proposalsOf(app, staff)}) p
    WHERE p.verdict IN ('edited', 'rejected') AND (${among === "all"} OR p.would = 'automatic')
      AND p.run_id < ${after}::uuid
    ORDER BY p.run_id DESC LIMIT ${PAGE_SIZE + 1}`;
  const following = z.array(Disagreement).parse(found);
  const rows = following.slice(0, PAGE_SIZE).map(({ facts, amountMinor, ...row }) => ({
    ...row,
    action: facts.action,
    orderId: facts.order_id,
    money: amountMinor === null ? null : { amountMinor, currency: facts.currency },
  }));
  return { rows, next: following.length > PAGE_SIZE ? (rows.at(-1)?.runId ?? null) : null };
}
export type DisagreementPage = Awaited<ReturnType<typeof listDisagreements>>;
