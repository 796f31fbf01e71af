import { Progress } from "@/lib/core/run";
import type { Finding } from "../audit/finding";
import { readProvider } from "../audit/provider";
import type { Rig } from "../rig/rig";
import { causeOf } from "../rig/runs";
import type { Ticket } from "./requests";

/** What became of the requests, judged by the provider's books. */
export async function readOutcomes({ app, shop }: Rig, tickets: Ticket[]) {
  const provider = await readProvider(shop);
  const runs = await app.db.run.findMany({
    select: {
      id: true,
      status: true,
      setback: true,
      failure: true,
      progress: true,
      effects: { where: { status: "UNKNOWN" }, select: { key: true, tool: true } },
    },
  });
  const escalated = runs.filter(({ status }) => status === "NEEDS_HUMAN");
  const hasRecord = (key: string) =>
    provider.refundsUnder(key).length + provider.messagesUnder(key).length > 0;
  const needless = escalated.filter(
    (run) =>
      causeOf(run) !== "no_record" ||
      run.effects.length === 0 ||
      run.effects.some(({ key }) => hasRecord(key)),
  );
  const unsentRefunds = escalated.filter(({ effects }) => effects.some(({ tool }) => tool === "refund"));

  // A refund that was owed is in the books, or on the desk. Declining it would also be losing it.
  const onDesk = new Set(escalated.filter(({ failure }) => failure === null).map(({ id }) => id));
  const unpaid = tickets
    .filter(({ orderId, owed }) => provider.refundsOn(orderId).length < owed)
    .filter(({ runIds }) => !runIds.some((id) => onDesk.has(id)))
    .map(({ orderId }): Finding => ({ kind: "lost", message: `${orderId} was owed a refund, and has none` }));

  return {
    runs: runs.length,
    refunds: provider.refunds.length,
    escalated: escalated.length,
    unsentRefunds: unsentRefunds.length,
    everEscalated: runs.filter(({ progress }) => Progress.parse(progress).escalations).length,
    needless: needless.map(
      (run) => `Run ${run.id} is on the desk for ${causeOf(run)}, and not for a lost send`,
    ),
    unpaid,
  };
}
