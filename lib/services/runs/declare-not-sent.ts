import { z } from "zod";
import { EffectTerms } from "@/lib/core/effect";
import { jsonText } from "@/lib/core/json-text";
import type { Instruction } from "@/lib/core/signal";
import { movesMoney } from "@/lib/core/transitions/hold";
import { lockStream } from "@/lib/platform/audit";
import type { RiskyChange } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { moneyOf } from "@/lib/runtime/ledger";
import { topics } from "@/lib/runtime/topics";
import type { Actor, Staff } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { ServiceError } from "../service-error";
import { propose } from "../two-people/propose";
import { type Delivered, deliverInstruction } from "./deliver-instruction";

/** A proposal's body. Its subject is the effect's key, and its basis the sends that the proposer saw. */
export const Declaration = jsonText(z.object({ runId: z.string(), reason: z.string() }));

type Order = { runId: string; id: string; instruction: Extract<Instruction, { kind: "not_sent" }> };

/** Whether the write moves money for a request that took two people to approve. */
export async function isTopTier(db: WorkspaceDatabase, runId: string, key: string): Promise<boolean> {
  const effect = await db.effect.findFirst({
    where: { key, runId, run: { approvals: { some: { status: "APPROVED", approversNeeded: { gt: 1 } } } } },
    select: { amountMinor: true, currency: true, terms: true },
  });
  return effect !== null && movesMoney({ money: moneyOf(effect), terms: EffectTerms.parse(effect.terms) });
}

/** A wrong "not sent" can pay a refund twice, so what took two people to approve takes two to declare. */
export async function declareNotSent(
  app: App,
  actor: Actor,
  { runId, id, instruction: { kind, key, sends, reason } }: Order,
): Promise<Delivered | { outcome: "proposed" }> {
  if (actor.kind !== "staff") throw new ServiceError("forbidden", "Only a person can declare this.");
  const { workspaceId } = actor;
  const db = app.workspace(workspaceId);
  // The instruction is made anew, because who else vouched for it is not the caller's to say.
  if (!(await isTopTier(db, runId, key)))
    return deliverInstruction(app, actor, { runId, id, instruction: { kind, key, sends, reason } });

  const change = await db.$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const repeated = await tx.riskyChange.findFirst({ where: { id, kind, subject: key } });
    return repeated ?? propose(tx, actor, { id, kind, subject: key, basis: sends, body: { runId, reason } });
  });
  app.notifier.soon([topics.policy(workspaceId)]);
  return change.status === "ALONE" ? deliverDeclaration(app, actor, change) : { outcome: "proposed" };
}

/** For one that is confirmed, or made alone. The run's holder still asks the provider, and judges it afresh. */
export async function deliverDeclaration(app: App, staff: Staff, change: RiskyChange): Promise<Delivered> {
  const { id, subject: key, basis: sends, proposedBy } = change;
  const { runId, reason } = Declaration.parse(change.body);
  const nameOf = await nameActors(app, staff.workspaceId, [proposedBy]);
  const vouched = change.status === "ALONE" ? { alone: true as const } : { proposedBy: nameOf(proposedBy) };
  const instruction = { kind: "not_sent" as const, key, sends, reason, ...vouched };
  return deliverInstruction(app, staff, { runId, id, instruction });
}
