import { z } from "zod";
import { Currency } from "@/lib/core/money";
import { Prisma } from "@/lib/platform/db/generated/client";
import { authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { momentSql } from "../books/spans";
import { pageOf, ROWS_PER_PAGE } from "../desk/page";
import { parseInput } from "../service-error";
import { Range, readDays } from "./days";
import { WAITED_MS } from "./durations";
import { recordsOf, Source } from "./sources";
import { type Tally, totalsBy } from "./summarise";

const { sql, empty } = Prisma;

const Filters = Range.extend({
  show: Source.default("paid"),
  kind: z
    .string()
    .regex(/^[a-z_]{1,40}$/, "There is no such kind")
    .optional(),
  currency: Currency.optional(),
  by: z.enum(["policy", "people"]).optional(),
  /** The moment and the id of the last row of the page before. */
  after: z
    .string()
    .regex(/^\d{1,13}~[\w:-]{1,80}$/, "There is no such page")
    .optional(),
});

type Stored = Pick<Tally, "kind" | "automatic" | "currency"> & {
  id: string;
  at: Date;
  target: string | null;
  subject: string | null;
  action: string | null;
  amount: number | null;
  waitedMs: number;
};

function beyond(after: string): Prisma.Sql {
  const [atMs, id] = after.split("~");
  const at = momentSql(Number(atMs));
  return sql`AND at <= ${at} AND (at < ${at} OR id < ${id})`;
}

function addressOf(staff: Staff, source: Source, target: string | null): string | null {
  if (source === "decided") return `/approvals?tab=decided&id=${target}`;
  if (source !== "model_calls" && source !== "ratings") return `/runs/${target}`;
  return target && can(staff, "conversations.work") ? `/conversations?tab=all&id=${target}` : null;
}

/** The rows behind a figure of the Overview, newest first, and what all their pages come to. */
export async function listOverviewRows(app: App, staff: Staff, input: unknown) {
  authorize(staff, "overview.read");
  const filters = parseInput(Filters, input);
  const { show, kind, currency, by, after } = filters;
  const { timeZone, span, days } = await readDays(app, staff.workspaceId, filters);

  const found = await app.db.$queryRaw<Stored[]>`
    SELECT id, at, target::text, subject::text, action::text, kind, automatic, currency, amount::float8,
      ${WAITED_MS} AS "waitedMs"
    FROM ${recordsOf(show, staff.workspaceId, span)}
      ${kind ? sql`AND kind = ${kind}` : empty}
      ${currency ? sql`AND currency = ${currency}` : empty}
      ${by ? sql`AND automatic = ${by === "policy"}` : empty}
      ${after ? beyond(after) : empty}
    ORDER BY at DESC, id DESC LIMIT ${ROWS_PER_PAGE + 1}`;
  const rows = found.map(({ id, at, target, ...row }) => ({
    ...row,
    id: `${at.getTime()}~${id}`,
    atMs: at.getTime(),
    href: addressOf(staff, show, target),
  }));

  const counted = days
    .flatMap(({ tallies }) => tallies)
    .filter((tally) => tally.source === show && (!kind || tally.kind === kind))
    .filter((tally) => !currency || tally.currency === currency)
    .filter((tally) => !by || tally.automatic === (by === "policy"));
  return { filters, timeZone, totals: totalsBy(counted, (tally) => tally.currency ?? ""), ...pageOf(rows) };
}
export type OverviewRows = Awaited<ReturnType<typeof listOverviewRows>>;
