import { hashArguments, signApproval } from "@/lib/core/approval-token";
import { issueToken } from "@/lib/runtime/approvals";
import { actorRef } from "@/lib/services/actor";
import { audited, type Drill, labelled } from "../drill";
import { NEEDS_A_LEAD } from "../rig/people";
import type { Rig } from "../rig/rig";

async function play(rig: Rig): Promise<void> {
  await rig.startWorker();
  const order = await rig.shop.placeOrder(NEEDS_A_LEAD);
  const id = await rig.ask(order);
  const subject = await rig.pendingApproval(id);

  const { signingKey } = rig.app;
  const grant = { subject, approver: actorRef(rig.lead), policyVersion: subject.policyVersion };
  const genuine = issueToken(grant, signingKey, Date.now());
  const lesser = { ...JSON.parse(subject.proposal).args, amount: 100 };
  const lesserHash = hashArguments("refund", lesser, (await rig.run(id)).inputSalt);
  const forLess = signApproval({ ...genuine, argumentHash: lesserHash }, signingKey);
  const expired = signApproval({ ...genuine, expiresAtMs: Date.now() - 60_000 }, signingKey);
  const signature = (genuine.signature.startsWith("A") ? "B" : "A") + genuine.signature.slice(1);

  const alterations = [
    ["signed for a smaller amount", forLess, "approval_mismatch"],
    ["its amount raised", { ...forLess, argumentHash: genuine.argumentHash }, "approval_forged"],
    ["expired", expired, "approval_expired"],
    ["its expiry put off", { ...expired, expiresAtMs: genuine.expiresAtMs }, "approval_forged"],
    ["its signature changed", { ...genuine, signature }, "approval_forged"],
  ] as const;
  for (const [alteration, token, code] of alterations) {
    await labelled(alteration, rig.expectRefused(await rig.pendingApproval(id), token, code));
    await rig.expectPaid(order, []);
  }

  // The token that they were all made from is taken, so each was refused for its alteration alone.
  const { workspaceId, id: interruptId } = await rig.pendingApproval(id);
  const body = { kind: "approve", token: genuine } as const;
  await rig.app.signal({ workspaceId, runId: id, interruptId, sender: genuine.approver, body });
  await rig.untilRefunded(id, order);
}

export const alteredApproval: Drill = {
  name: "An approval with altered amount, expiry or signature",
  run: (kit) => audited(kit, play),
};
