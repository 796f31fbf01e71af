import { z } from "zod";
import { jsonText } from "@/lib/core/json-text";
import type { Approval, Run } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { App } from "../app";
import { runsAwaitingCustomer } from "./revise/questions";
import { nameOfRule } from "./rule-name";

/** What `readCautions` needs of a request's run. */
export const CAUTION_FIELDS = { status: true, reference: true, customerId: true } as const;

type Request = Approval & { run: Pick<Run, keyof typeof CAUTION_FIELDS> };

/** These ask for a person whatever the request says. Any other rule, a new one too, points at something to look at. */
const ROUTINE_RULES = new Set([
  "above_automatic_limit",
  "above_two_person_limit",
  "no_limits_for_currency",
  "allowance_used",
  "daily_cap_reached",
  "untraceable",
  "shadow:within_allowance",
  "shadow:nothing_paid_out",
]);

const Unclear = jsonText(
  z.object({ grounds: z.object({ proposal: z.object({ clear: z.literal(false) }) }) }),
);

/** For each pending request that should be opened, and not decided from a list: why, in a few words. */
export async function readCautions(
  app: App,
  workspaceId: string,
  listed: Request[],
): Promise<Map<string, string>> {
  const cautions = new Map<string, string>();
  const requests = listed.filter(({ status }) => status === "PENDING");
  if (requests.length === 0) return cautions;

  const db = app.workspace(workspaceId);
  const runIds = requests.map(({ runId }) => runId);
  const [awaiting, questions, runs] = await Promise.all([
    runsAwaitingCustomer(db, runIds),
    db.question.findMany({ where: { runId: { in: runIds } }, select: { runId: true, answeredAt: true } }),
    readRunsOnSameOrders(db, requests),
  ]);

  for (const { id, runId, rule, run, proposal, createdAt } of requests) {
    const own = runs.find((other) => other.id === runId);
    const rivals = runs.filter(
      (other) =>
        other !== own &&
        run.reference &&
        other.reference === run.reference &&
        other.customerId === run.customerId,
    );
    const asked = questions.filter((question) => question.runId === runId);
    const caution = [
      awaiting.has(runId) && "Waiting for the customer",
      asked.some(({ answeredAt }) => !answeredAt) && "A question has not reached the customer",
      asked.length > 0 && "The customer has answered",
      !ROUTINE_RULES.has(rule) && nameOfRule(rule),
      own?.approvals.some(({ status }) => status === "REPLACED") && "Changed since it was first asked",
      run.status === "PAUSED" && "Its run is paused",
      rivals.some(({ approvals }) => approvals.some(({ status }) => status === "PENDING")) &&
        "Another request on this order",
      rivals.some(({ effects }) => effects.some((effect) => effect.createdAt > createdAt)) &&
        "Another refund has gone out since",
      Unclear.safeParse(await app.blobs.fetch(workspaceId, proposal)).success && "Unclear request",
    ].find((reason) => typeof reason === "string");
    if (caution) cautions.set(id, caution);
  }
  return cautions;
}

function readRunsOnSameOrders(db: WorkspaceDatabase, requests: Request[]) {
  const references = requests.flatMap(({ run }) => run.reference ?? []);
  return db.run.findMany({
    where: { OR: [{ id: { in: requests.map(({ runId }) => runId) } }, { reference: { in: references } }] },
    select: {
      id: true,
      reference: true,
      customerId: true,
      approvals: { select: { status: true } },
      effects: {
        where: { amountMinor: { not: null }, status: { not: "FAILED" } },
        select: { createdAt: true },
      },
    },
  });
}
