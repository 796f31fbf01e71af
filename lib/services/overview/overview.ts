import { Currency } from "@/lib/core/money";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { Range, readDays } from "./days";
import { percentilesOf } from "./durations";
import type { Source } from "./sources";
import { type Tally, totalOf, totalsBy } from "./summarise";

const Choice = Range.pick({ range: true }).extend({ currency: Currency.optional() });

function from(tallies: Tally[], source: Source, kind?: string): Tally[] {
  return tallies.filter((tally) => tally.source === source && (!kind || tally.kind === kind));
}

function endingsOf(tallies: Tally[]) {
  const count = (kind: string) => totalOf(from(tallies, "ended", kind)).count;
  return {
    automatic: count("automatic"),
    with_person: count("with_person"),
    unresolved: count("unresolved"),
  };
}

/** Money is shown in one currency at a time: the one asked for if any of it moved, or else the one that was paid most often. */
export async function viewOverview(app: App, staff: Staff, input: unknown) {
  authorize(staff, "overview.read");
  const choice = parseInput(Choice, input);
  const { timeZone, days } = await readDays(app, staff.workspaceId, choice);
  const all = days.flatMap(({ tallies }) => tallies);

  const byCurrency = (source: Source) => totalsBy(from(all, source), ({ currency }) => currency ?? "");
  const [paid, cameBack] = [byCurrency("paid"), byCurrency("came_back")];
  const currencies = [...new Set([...paid, ...cameBack].map(({ key }) => key))];
  const currency = currencies.find((code) => code === choice.currency) ?? currencies[0] ?? null;
  const paidIn = (tallies: Tally[]) => from(tallies, "paid").filter((tally) => tally.currency === currency);

  return {
    range: choice.range,
    timeZone,
    currency,
    currencies,
    paid,
    cameBack,
    reasons: totalsBy(paidIn(all), ({ kind }) => kind).sort((one, other) => other.amount - one.amount),
    days: days.map(({ day, tallies }) => ({
      day,
      paid: {
        policy: totalOf(paidIn(tallies).filter(({ automatic }) => automatic)).amount,
        people: totalOf(paidIn(tallies).filter(({ automatic }) => !automatic)).amount,
      },
      ended: endingsOf(tallies),
    })),
    ended: endingsOf(all),
    toDecision: percentilesOf(days.flatMap((day) => day.toDecision)),
    toRefund: percentilesOf(days.flatMap((day) => day.toRefund)),
    model: {
      calls: totalOf(from(all, "model_calls")).count,
      unpriced: totalOf(from(all, "model_calls", "unpriced")).count,
      costMicros: totalOf(from(all, "model_calls")).amount,
    },
    ratings: {
      good: totalOf(from(all, "ratings", "good")).count,
      bad: totalOf(from(all, "ratings", "bad")).count,
    },
  };
}
export type Overview = Awaited<ReturnType<typeof viewOverview>>;
