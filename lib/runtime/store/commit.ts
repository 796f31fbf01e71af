import { z } from "zod";
import type { Transition } from "@/lib/core/transitions/transition";
import { Batcher } from "@/lib/platform/db/batcher";
import { callFunction } from "@/lib/platform/db/call-function";
import { topics, topicsOfRun } from "../topics";
import { toBatch } from "./commit-rows";
import type { Connection } from "./connection";
import { hasLargePayload, offloadPayloads } from "./offload";

const Refusal = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("signalled") }),
  /** It took the stop switch to stand the other way. */
  z.object({ kind: z.literal("switched") }),
  z.object({ kind: z.literal("replayed") }),
  z.object({ kind: z.literal("full"), counters: z.array(z.string()) }),
]);

const Answer = z.object({
  nowMs: z.number(),
  committed: z.array(z.int()),
  refusals: z.record(z.string(), Refusal),
  nextDueMs: z.number().nullable(),
});

/** Unless it is `committed`, nothing was written. After a refusal the lease is still held; after `lost` it is not. */
export type Verdict =
  { kind: "committed"; nextDueMs: number | null } | { kind: "lost" } | z.infer<typeof Refusal>;

export type Commit = (transition: Transition) => Promise<Verdict>;

export function groupCommit({ db, clock, notifier, blobs }: Connection): Commit {
  const batcher = new Batcher<Transition, Verdict>(async (transitions) => {
    const batch = JSON.stringify(toBatch(transitions));
    const answer = await clock.observe(() =>
      callFunction(db, "commit_transitions($1::jsonb)", [batch], Answer),
    );
    const committed = new Set(answer.committed);

    return transitions.map((transition, index) => {
      if (!committed.has(index)) return answer.refusals[index] ?? { kind: "lost" };
      notifier.soon(topicsOf(transition));
      return { kind: "committed", nextDueMs: answer.nextDueMs };
    });
  });
  // Most transitions have nothing large, and do not wait to find that out.
  return (transition) =>
    hasLargePayload(transition)
      ? offloadPayloads(transition, blobs).then((lighter) => batcher.submit(lighter))
      : batcher.submit(transition);
}

function topicsOf({ run, effects, approvalRequest, closedApproval }: Transition): string[] {
  const changed = topicsOfRun(run.workspaceId, run.customerId);
  // An approval card shows the order's balance, which any money that moves may change.
  const movesMoney = [...effects.values()].some((effect) => effect.money);
  if (approvalRequest || closedApproval || movesMoney) changed.push(topics.approvals(run.workspaceId));
  return changed;
}
