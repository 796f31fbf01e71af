import { AUTOMATIC, NEEDS_A_LEAD } from "../rig/people";
import type { Rig } from "../rig/rig";

/** The runs that were started for one order, and how many refunds the shop owes on it when they are over. */
export type Ticket = { orderId: string; runIds: string[]; owed: 0 | 1 };

type Kind = { price: number; amounts: (number | undefined)[]; owed: 0 | 1 };

const WHOLE: Kind = { price: AUTOMATIC, amounts: [undefined], owed: 1 };
const PART: Kind = { price: NEEDS_A_LEAD, amounts: [AUTOMATIC], owed: 1 };
const FOR_A_LEAD: Kind = { price: NEEDS_A_LEAD, amounts: [undefined], owed: 1 };
/** Each fits alone, and they race. */
const RIVALS: Kind = { price: AUTOMATIC, amounts: [2000, 2100], owed: 1 };
const APPROVED_RIVALS: Kind = { price: NEEDS_A_LEAD, amounts: [6000, 6100], owed: 1 };
const TOO_MUCH: Kind = { price: AUTOMATIC, amounts: [AUTOMATIC + 1], owed: 0 };

/** Twenty requests. Four may need a lead, and three ask for more than remains. */
const MIX: Kind[] = [
  ...[WHOLE, PART, WHOLE, FOR_A_LEAD, WHOLE, RIVALS, WHOLE, PART, WHOLE],
  ...[APPROVED_RIVALS, WHOLE, PART, TOO_MUCH, WHOLE, FOR_A_LEAD, WHOLE, PART, WHOLE],
];

/** Orders that come to exactly this many requests, in equal shares for the rounds. */
export function planRounds(runs: number, rounds: number): Kind[][] {
  const planned: Kind[][] = Array.from({ length: rounds }, () => []);
  for (let requests = 0, orders = 0; requests < runs; orders += 1) {
    const next = MIX[orders % MIX.length] ?? WHOLE;
    const kind = requests + next.amounts.length > runs ? WHOLE : next;
    planned[Math.floor((requests * rounds) / runs)]?.push(kind);
    requests += kind.amounts.length;
  }
  return planned;
}

export async function submit(rig: Rig, { price, amounts, owed }: Kind): Promise<Ticket> {
  const order = await rig.shop.placeOrder(price);
  const runIds = await Promise.all(amounts.map((amount) => rig.ask(order, { amount })));
  return { orderId: order.id, runIds, owed };
}

/** A lead who approves all that is asked, and never touches the desk. */
export async function approveAll(rig: Rig): Promise<void> {
  const pending = await rig.app.db.approval.findMany({ where: { status: "PENDING" } });
  await Promise.all(pending.map((approval) => rig.decide(approval)));
}
