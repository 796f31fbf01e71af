import { z } from "zod";
import { isChange } from "@/lib/after-sales/actions/names";
import { describeChange } from "@/lib/after-sales/actions/outcome";
import { describeOutcome, outcomeOf, type Records } from "@/lib/after-sales/refund/outcome";
import { Locale, WORDING } from "@/lib/after-sales/wording";
import { failure } from "@/lib/core/failure";
import { jsonText } from "@/lib/core/json-text";
import { toOutcome } from "@/lib/runtime/ledger";
import type { App } from "../app";
import { StoredSummary } from "../runs/stored";

const StoredLocale = jsonText(z.object({ locale: Locale.default("en") }));

/** A character for private use, which no wording has. */
const REASON_GOES_HERE = "\uE000";

type Asked = { workspaceId: string; input: string };
type Run = Asked & { workflow: string; summary: string | null; effects: Parameters<typeof toOutcome>[0][] };

/** The language in which a run writes to its customer. */
export async function localeOf(app: App, run: Asked): Promise<Locale> {
  return StoredLocale.safeParse(await app.blobs.fetch(run.workspaceId, run.input)).data?.locale ?? "en";
}

/** What the customer would read around a rejection's reason, from the functions that will tell them. */
export async function readRejectionNotice(app: App, run: Run) {
  const locale = await localeOf(app, run);
  const rejected: Records = {
    status: "DECLINED",
    failure: failure("POLICY_DENIED", "rejected", "", { context: { reason: REASON_GOES_HERE } }),
    setback: null,
    effects: run.effects.map(toOutcome),
    summary: StoredSummary.parse(run.summary),
  };
  const { headline, detail } = isChange(run.workflow)
    ? describeChange(run.workflow, rejected, locale)
    : describeOutcome(outcomeOf(rejected), WORDING[locale]);
  // Where a part has been paid already, the customer is told of that, and the reason has no place.
  const [before = "", after = null] = detail.split(REASON_GOES_HERE);
  return { locale, headline, before, after };
}
export type RejectionNotice = Awaited<ReturnType<typeof readRejectionNotice>>;
