import { z } from "zod";
import { loosenings, POLICY_NAME, PolicyDocument } from "@/lib/after-sales/policy";
import { lockStream } from "@/lib/platform/audit";
import type { Transaction } from "@/lib/platform/db/client";
import type { RiskyChange } from "@/lib/platform/db/generated/client";
import { addVersion } from "@/lib/platform/documents";
import { topics } from "@/lib/runtime/topics";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { propose } from "../two-people/propose";
import { POLICY, readLatestPolicy } from "./read";
import { changesBetween } from "./sentences";

/** `replaces` is the version that the draft was begun from. */
const Publication = z.strictObject({ document: PolicyDocument, replaces: z.int32() });
export type Publication = z.input<typeof Publication>;

/** What is `proposed` waits for a second person. */
export type Published = { outcome: "published"; version: number } | { outcome: "proposed" | "unchanged" };

export async function publishPolicy(app: App, staff: Staff, input: unknown): Promise<Published> {
  authorize(staff, "policy.edit");
  const { document, replaces } = parseInput(Publication, input);
  return revisePolicy(app, staff, (latest, version) => {
    // A publication that is sent twice finds its own work, and is no conflict.
    if (version === replaces || changesBetween(latest, document).length === 0) return document;
    throw new ServiceError("conflict", `Version ${version} was published after you began, so yours was not.`);
  });
}

/** The only way by which staff change the policy. A change that loosens it takes two people, where there are two. */
export async function revisePolicy(
  app: App,
  staff: Staff,
  change: (latest: PolicyDocument, version: number) => PolicyDocument,
): Promise<Published> {
  authorize(staff, "policy.edit");
  const { workspaceId } = staff;
  const published = await app.workspace(workspaceId).$transaction(async (tx): Promise<Published> => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const { document: latest, version: basis } = await readLatestPolicy(tx);
    const body = PolicyDocument.parse(change(latest, basis));
    if (changesBetween(latest, body).length === 0) return { outcome: "unchanged" };

    const version = basis + 1;
    const loosens = loosenings(latest, body).length > 0;
    const proposal =
      loosens && (await propose(tx, staff, { kind: "policy", subject: POLICY_NAME, basis, body }));
    if (proposal && proposal.status === "OPEN") return { outcome: "proposed" };
    await addVersion(tx, { workspaceId, ...POLICY, version, body: asStored(body), by: actorRef(staff) });
    return { outcome: "published", version };
  });
  announcePolicy(app, workspaceId);
  return published;
}

/** Publishes what a second person has just confirmed, in its proposer's name. */
export function addProposedVersion(tx: Transaction, change: RiskyChange): Promise<void> {
  const { workspaceId, basis, body, proposedBy: by } = change;
  return addVersion(tx, { workspaceId, ...POLICY, version: basis + 1, body: JSON.parse(body), by });
}

export function announcePolicy(app: App, workspaceId: string): void {
  app.policies.refresh(workspaceId);
  // What a person may approve is part of the policy, so the queue is read again too.
  app.notifier.soon([topics.policy(workspaceId), topics.approvals(workspaceId)]);
}

/** Without the fields that are `undefined`, so that the hash in the audit stream is that of what is stored. */
function asStored(document: PolicyDocument) {
  return JSON.parse(JSON.stringify(document));
}
