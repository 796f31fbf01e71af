import { z } from "zod";
import type { Verdict } from "../policy/judge";
import { Change, changesOf, Route, routeOf } from "./changes";
import { type PastRequest, PeoplesVerdict } from "./past-request";

const Counts = z.record(z.string(), z.int());

const ChangeTotal = z.object({
  count: z.int(),
  /** By currency. */
  worth: Counts,
  /** By the chart's bar, which is a day or a month. */
  bars: Counts,
});
export type ChangeTotal = z.infer<typeof ChangeTotal>;

const Routes = z.partialRecord(Route, z.int());

export const Totals = z.object({
  requests: z.int(),
  imported: z.int(),
  before: Routes,
  after: Routes,
  changes: z.partialRecord(Change, ChangeTotal),
});
export type Totals = z.infer<typeof Totals>;

const Side = z.object({ route: Route, amount: z.int() });

export const ChangedRequest = z.object({
  /** In its list, counted from one. */
  place: z.int(),
  /** Null for an imported refund. */
  runId: z.string().nullable(),
  atMs: z.int(),
  action: z.string(),
  orderId: z.string(),
  currency: z.string(),
  before: Side,
  after: Side,
  /** The draft's. */
  rule: z.string(),
  people: PeoplesVerdict.nullable(),
});
export type ChangedRequest = z.infer<typeof ChangedRequest>;

export type Page = { change: Change; bar: string; rows: ChangedRequest[] };

const MOST_ROWS_IN_PAGE = 100;

/** Adds up what a draft changes. The rows pass through in pages, so that they are never all in memory. */
export class Findings {
  readonly totals: Totals = { requests: 0, imported: 0, before: {}, after: {}, changes: {} };
  /** That of the earliest request. */
  firstBar: string | undefined;
  #pages: Page[] = [];

  add(request: PastRequest, bar: string, before: Verdict, after: Verdict): void {
    const { totals } = this;
    this.firstBar ??= bar;
    totals.requests += 1;
    if (request.imported) totals.imported += 1;
    addTo(totals.before, routeOf(before), 1);
    addTo(totals.after, routeOf(after), 1);

    for (const [change, worth] of changesOf(before, after, request.people)) {
      const total = totals.changes[change] ?? { count: 0, worth: {}, bars: {} };
      totals.changes[change] = total;
      total.count += 1;
      addTo(total.worth, request.facts.currency, worth);
      addTo(total.bars, bar, 1);
      this.#pageFor(change, bar).rows.push(rowOf(total.count, request, before, after));
    }
  }

  /** The rows that have been found since this was last called. */
  takePages(): Page[] {
    return this.#pages.splice(0);
  }

  #pageFor(change: Change, bar: string): Page {
    const last = this.#pages.findLast((page) => page.change === change);
    if (last?.bar === bar && last.rows.length < MOST_ROWS_IN_PAGE) return last;
    const page: Page = { change, bar, rows: [] };
    this.#pages.push(page);
    return page;
  }
}

function addTo<Key extends string>(counts: Partial<Record<Key, number>>, key: Key, amount: number): void {
  counts[key] = (counts[key] ?? 0) + amount;
}

function rowOf(place: number, request: PastRequest, before: Verdict, after: Verdict): ChangedRequest {
  const { id, imported, atMs, facts, people } = request;
  return {
    place,
    runId: imported ? null : id,
    atMs,
    action: facts.action,
    orderId: facts.order_id,
    currency: facts.currency,
    before: { route: routeOf(before), amount: before.amount },
    after: { route: routeOf(after), amount: after.amount },
    rule: after.rule,
    people,
  };
}
