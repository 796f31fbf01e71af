import { sum } from "@/lib/core/money";
import type { Rig } from "../rig/rig";
import { auditApprovals } from "./approvals";
import { auditEdits } from "./edits";
import { auditEvents, auditOtherStreams } from "./events";
import { disagreement, type Finding } from "./finding";
import { auditLedger } from "./ledger";
import { type Provider, readProvider } from "./provider";
import { readRuns } from "./records";

function* auditBooks(provider: Provider, keys: Set<string>): Generator<Finding> {
  for (const { id, total_amount } of provider.orders) {
    const paid = sum(provider.refundsOn(id).map(({ amount }) => amount));
    if (paid > total_amount)
      yield { kind: "overpaid", message: `${id} cost ${total_amount}, and got ${paid} back` };
  }
  for (const { id, key } of provider.refunds) {
    if (!keys.has(key)) yield { kind: "unapproved", message: `Refund ${id} belongs to no effect` };
  }
  for (const { id, reference } of provider.messages) {
    if (!keys.has(reference)) yield disagreement(`Notice ${id} belongs to no effect`);
  }
}

/** Stops the workers, so that nothing moves, and compares all our records with each other and with the shop's. */
export async function audit({ app, shop, acknowledged, stopWorkers }: Rig): Promise<Finding[]> {
  await stopWorkers();
  const provider = await readProvider(shop);
  const findings: Finding[] = [];
  const unseen = new Set(acknowledged);
  const keys = new Set<string>();

  for await (const run of readRuns(app)) {
    if (!unseen.delete(run.id)) findings.push(disagreement(`Nobody asked for run ${run.id}`));
    for (const { key } of run.effects) keys.add(key);
    findings.push(...auditLedger(run, provider), ...auditEdits(run));
    for await (const finding of auditApprovals(app, run, provider)) findings.push(finding);
    for await (const finding of auditEvents(app, run)) findings.push(finding);
  }
  for await (const finding of auditOtherStreams(app)) findings.push(finding);
  for (const id of unseen)
    findings.push({ kind: "lost", message: `Run ${id} was acknowledged, and is gone` });
  return [...auditBooks(provider, keys), ...findings];
}
