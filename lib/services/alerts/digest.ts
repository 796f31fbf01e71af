import type { StaffAlert } from "@/lib/after-sales/alerts/message";
import { STAGE } from "@/lib/after-sales/alerts/stages";
import { STILL_TRUE } from "@/lib/after-sales/alerts/truth";
import { formatMoney, sum } from "@/lib/core/money";
import type { App } from "../app";
import { addressAdmins } from "./admins";
import { type Channel, consoleLink } from "./channel";

type Tally = { stage: number; currency: string | null; requests: number; amountMinor: number };

const HEADINGS = [
  { stage: STAGE.escalated, heading: "Escalated to admins" },
  { stage: STAGE.reminded, heading: "Still waiting" },
  { stage: STAGE.asked, heading: "New" },
  { stage: STAGE.ended, heading: "Expired undecided" },
];

const countOf = (tallies: Tally[]) => sum(tallies.map(({ requests }) => requests));

function lineOf(heading: string, tallies: Tally[]): string {
  const totals = tallies.flatMap(({ currency, amountMinor }) =>
    currency ? formatMoney(amountMinor, currency) : [],
  );
  return `${heading}: ${countOf(tallies)}${totals.length > 0 ? `, for ${totals.join(" and ")}` : ""}`;
}

/** Counts and totals, with no buttons: nothing is decided unseen. Null where none of it is true any more. */
export async function composeDigest(app: App, channel: Channel, postKey: string): Promise<StaffAlert | null> {
  const tallies = await app.db.$queryRaw<Tally[]>`
    SELECT alerts.stage, approvals.currency, count(*)::int AS requests,
      coalesce(sum(approvals.amount_minor), 0)::float8 AS "amountMinor"
    FROM alerts JOIN approvals ON approvals.id = alerts.approval_id
    WHERE alerts.post_key = ${postKey} AND ${STILL_TRUE}
    GROUP BY alerts.stage, approvals.currency ORDER BY approvals.currency`;
  if (tallies.length === 0) return null;

  const at = (stage: number) => tallies.filter((tally) => tally.stage === stage);
  const lines = HEADINGS.flatMap(({ stage, heading }) =>
    at(stage).length > 0 ? lineOf(heading, at(stage)) : [],
  );
  const admins = at(STAGE.escalated).length > 0 ? await addressAdmins(app, channel) : null;
  const isAllForAdmins = at(STAGE.escalated).length === tallies.length;
  return {
    subject: `Digest of requests for approval: ${countOf(tallies)}`,
    text: [...(admins ? [`${admins.greeting} some have waited too long.`] : []), ...lines].join("\n"),
    url: consoleLink(app, "/approvals"),
    // What is also for the leads goes to everyone.
    ...(admins && { ...admins.recipients, for_admins: isAllForAdmins }),
  };
}
