import { isOpen, tookEffect } from "@/lib/core/effect";
import { standingOf } from "@/lib/core/run-status";
import type { Tracker } from "../chat/tracker";
import { asDecline } from "../decline";
import { describeOutcome, outcomeOf, type Records } from "../refund/outcome";
import { type Locale, WORDING } from "../wording";
import { ACTION_WORDING } from "../wording/actions";
import { awaitsGoods, type ChangeName } from "./names";

/** `reached` counts the tracker's stages that are behind it. */
type Standing = Omit<Tracker, "stages"> & { reached: number };

/** Where an action stands, in the customer's words. That the shop has made it is read from the ledger alone. */
export function describeChange(action: ChangeName, run: Records, locale: Locale): Standing {
  const changes = run.effects.filter(({ tool, money }) => tool === action && !money);
  return changes.some(tookEffect)
    ? afterChange(action, run, locale)
    : beforeChange(changes.some(isOpen), run, locale);
}

function beforeChange(isSending: boolean, { status, failure }: Records, locale: Locale): Standing {
  const { states } = ACTION_WORDING[locale];
  const going = (words: typeof states.received): Standing => ({ ...words, tone: "progress", reached: 1 });
  const stopped = (words: typeof states.received): Standing => ({ ...words, tone: "stopped", reached: 1 });
  const isStuck = standingOf(status) === "needs_human";

  const { headlines, details } = WORDING[locale];
  if (status === "WAITING_RELEASE") return going({ headline: headlines.on_hold, detail: details.on_hold });
  if (isSending) return going(isStuck ? states.with_a_person : states.sending);
  if (failure?.code === "cancelled") return stopped(states.withdrawn);
  if (failure?.class === "POLICY_DENIED")
    return stopped({
      headline: states.declined.headline,
      detail: WORDING[locale].declined(asDecline(failure)),
    });
  if (failure) return stopped(states.failed);
  if (isStuck) return going(states.with_a_person);
  return going(status === "WAITING_APPROVAL" ? states.in_review : states.received);
}

function waitsForGoods(action: ChangeName, { summary }: Records): boolean {
  return awaitsGoods(action) && !summary?.waitIsWaived;
}

function afterChange(action: ChangeName, run: Records, locale: Locale): Standing {
  const words = ACTION_WORDING[locale];
  const { headline, detail } = words.done[action];
  const instructions = run.summary?.instructions ?? words.instructions;
  const stillToSend = run.summary?.waitIsWaived;
  const say = (tone: Standing["tone"], reached: number, ...more: string[]): Standing => {
    return {
      tone,
      reached,
      headline,
      detail: [detail, ...more, ...(stillToSend && tone !== "stopped" ? [instructions] : [])].join(
        words.space,
      ),
    };
  };
  const beforeMoney = waitsForGoods(action, run) ? 3 : 2;
  const money = outcomeOf(run);
  const ofMoney = describeOutcome(money, WORDING[locale]).detail;

  if (waitsForGoods(action, run) && !run.summary?.waitIsOver) {
    if (run.failure)
      return say("stopped", 2, money.kind === "closed" ? words.goodsNeverCame : words.withdrawnAfter);
    return say("progress", 2, instructions);
  }
  if (!run.summary?.money)
    return say("success", beforeMoney, ...(action === "exchange" ? [words.goodsArrived] : []));
  switch (money.kind) {
    case "arrived":
      return say("success", beforeMoney + 1, ofMoney);
    case "received":
    case "needs_order":
      return say("progress", beforeMoney, words.refundFollows);
    case "in_review":
      return say("progress", beforeMoney, words.refundInReview);
    case "sending":
    case "sent":
    case "with_a_person":
    case "on_hold":
      return say("progress", beforeMoney, ofMoney);
    // Other refusals advise asking again, or say that nothing was done, which is no longer so.
    case "declined":
      if (money.why?.code === "rejected") return say("stopped", beforeMoney, words.notRefunded, ofMoney);
      return say("stopped", beforeMoney, words.notRefunded, words.handedOver);
    case "failed":
    case "cancelled":
    case "closed":
      return say("stopped", beforeMoney, words.notRefunded, words.handedOver);
    default:
      return say("stopped", beforeMoney, ofMoney);
  }
}

export function trackerOfChange(action: ChangeName, run: Records, locale: Locale): Tracker {
  const { reached, ...standing } = describeChange(action, run, locale);
  const { stages, underWay } = ACTION_WORDING[locale];
  const path: (keyof typeof stages)[] = ["received", "made"];
  if (waitsForGoods(action, run)) path.push("goods");
  if (run.summary?.money) path.push("refunded");
  return {
    ...standing,
    stages: path.map((stage, index) => {
      if (index !== reached) return { label: stages[stage], state: index < reached ? "done" : "ahead" };
      if (standing.tone === "stopped") return { label: WORDING[locale].stopped, state: "stopped" };
      return { label: underWay[stage], state: "current" };
    }),
  };
}
