import { tookEffect } from "@/lib/core/effect";
import { formatMoney, sum } from "@/lib/core/money";
import { EFFECT_OUTCOMES, type EffectOutcome, toOutcome } from "@/lib/runtime/ledger";
import { ACTION_TITLES, type ActionName, readTrackers, type Tracker } from "../../actions";
import { ACTION_NAMES, isAction } from "../../actions/names";
import type { OpenTurn } from "../turn-context";
import { inMajorUnits } from "./findings";
import type { Progress } from "./truth/language";
import type { Deed } from "./truth/screen";

const MOST_REQUESTS = 20;

/** One of the customer's requests, as the ledger has it. */
export type LedgerRequest = {
  runId: string;
  action: ActionName;
  orderId: string | null;
  tracker: Tracker;
  effects: EffectOutcome[];
};

/** The latest, newest first, whoever started them. A note that staff left is not for the customer to know of. */
export async function readRequests({
  preview: { db },
  conversation,
  locale,
}: OpenTurn): Promise<LedgerRequest[]> {
  const { customerId } = conversation;
  const runs = await db.run.findMany({
    where: {
      customerId,
      workflow: { in: ACTION_NAMES },
      OR: [{ workflow: { not: "note" } }, { startedBy: "customer" }],
    },
    select: { id: true, workflow: true, reference: true, effects: EFFECT_OUTCOMES },
    orderBy: { id: "desc" },
    take: MOST_REQUESTS,
  });
  if (runs.length === 0) return [];
  const runIds = runs.map(({ id }) => id);
  const trackers = await readTrackers(db, customerId, runIds, locale);
  return runs.flatMap(({ id, workflow, reference, effects }) => {
    const tracker = trackers[id];
    if (!tracker || !isAction(workflow)) return [];
    return { runId: id, action: workflow, orderId: reference, tracker, effects: effects.map(toOutcome) };
  });
}

function paidBy(effects: EffectOutcome[]) {
  const payments = effects.filter(tookEffect).flatMap(({ money }) => money ?? []);
  const [first] = payments;
  const amounts = payments.map(({ amountMinor }) => amountMinor);
  return first && { amounts, total: sum(amounts), currency: first.currency };
}

/** No effect is opened without its approval, and only a receipt makes one done. */
function progressOf(effects: EffectOutcome[], { tone }: Tracker): Progress {
  if (effects.some(tookEffect)) return "done";
  if (tone === "stopped") return "nothing";
  return effects.length > 0 ? "approved" : "requested";
}

/** A change and the money that it pays back are two deeds, since either can happen without the other. */
export function deedsOf({ action, orderId, tracker, effects }: LedgerRequest): Deed[] {
  const payments = effects.filter(({ money }) => money);
  const money = paidBy(payments);
  const paid = money ? [...money.amounts, money.total].map((one) => inMajorUnits(one, money.currency)) : [];
  const refund: Deed = { action: "refund", orderId, progress: progressOf(payments, tracker), paid };
  if (action === "refund") return [refund];
  const changes = effects.filter(({ tool, money }) => tool === action && !money);
  const change: Deed = { action, orderId, progress: progressOf(changes, tracker), paid: [] };
  return payments.length > 0 ? [change, refund] : [change];
}

export function requestInWords({ action, orderId, tracker, effects }: LedgerRequest): string {
  const money = paidBy(effects);
  const paid = money ? `, ${formatMoney(money.total, money.currency)} paid` : "";
  return `${ACTION_TITLES[action]}${orderId ? `, order ${orderId}` : ""}: ${tracker.headline}${paid}.`;
}
