import { z } from "zod";
import { Turn } from "@/lib/after-sales/chat/messages";
import { customerMessage } from "@/lib/after-sales/chat/turn";
import { describeOutcome, outcomeOf } from "@/lib/after-sales/refund/outcome";
import { Decided } from "@/lib/after-sales/refund/outputs";
import { RefundRequest } from "@/lib/after-sales/refund/request";
import { WORDING } from "@/lib/after-sales/wording";
import { Delivery } from "@/lib/core/effect";
import { findBreak } from "@/lib/core/event-chain";
import { jsonText } from "@/lib/core/json-text";
import { isEnding } from "@/lib/core/run-status";
import { SignalBody } from "@/lib/core/signal";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { moneyOf, toOutcome } from "@/lib/runtime/ledger";
import { type Actor, authorize, can } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { parseInput } from "../service-error";
import { explainFailure } from "./explain-failure";
import { parseRunId } from "./get";
import { type Records, readRecords } from "./records";
import { RUN_ROW, subjectOf, toRunRow, wasRecovered } from "./row";
import { StoredFailure } from "./stored";
import { buildTimeline } from "./timeline/build";

const MOST_RELATED = 8;

/** The sequence of the first event of the part that follows. */
const Part = z.object({ before: z.coerce.number().int().min(2).optional() });

/** A run as the console shows it: what happened, on whose word, and why it took so long. */
export async function getRunDetail(app: App, actor: Actor, id: unknown, input: unknown = {}) {
  authorize(actor, "runs.read");
  const { workspaceId } = actor;
  const db = app.workspace(workspaceId);
  const records = await readRecords(app, workspaceId, parseRunId(id), parseInput(Part, input).before);
  const { run, events, signals } = records;

  const [workflow, nameOf, related] = await Promise.all([
    app.workflows.at(workspaceId, run.workflow, run.workflowVersion),
    nameActors(app, workspaceId, [run.startedBy, ...signals.map((signal) => signal.sender)]),
    readRelated(db, run),
  ]);
  const head = { sequence: run.eventSequence, hash: run.eventHash };
  const request: unknown = JSON.parse(run.input);
  const mayAnswer = run.status === "WAITING_INPUT" && can(actor, "runs.answer");

  return {
    id: run.id,
    status: run.status,
    ...subjectOf(run),
    workflow: { name: workflow.name, title: workflow.title, version: workflow.version },
    startedBy: nameOf(run.startedBy),
    createdAt: run.createdAt.toISOString(),
    endedAt: isEnding(run.status) ? run.updatedAt.toISOString() : null,
    cause: causeOf(records, nameOf),
    words: wordsOf(request),
    customerSees: run.workflow === "refund" ? customerSees(records) : null,
    reading: jsonText(Decided).safeParse(records.decision?.payload).data ?? null,
    effects: records.effects.map((effect) => toEffectView(effect, records)),
    timeline: await buildTimeline(app, records, workflow, nameOf),
    chain: {
      ...head,
      length: events.length,
      brokenAt: findBreak(run.id, events, head),
      events: records.page,
    },
    approvalId: can(actor, "approvals.read") ? (records.approvals.at(-1)?.id ?? null) : null,
    /** The question that this person may answer. */
    interruptId: mayAnswer ? run.interruptId : null,
    related,
    technical: { requestId: run.requestId, traceId: run.traceId, inputHash: run.inputHash, input: request },
  };
}
export type RunDetail = Awaited<ReturnType<typeof getRunDetail>>;

/** What stops the run now comes before what took it off its path earlier. */
function causeOf({ run, signals }: Records, nameOf: (ref: string) => string) {
  const failure = StoredFailure.parse(run.setback ?? run.failure);
  if (!failure) return null;
  const rejection = failure.code === "rejected" && signals.findLast((signal) => signal.closing);
  const text = rejection
    ? `${nameOf(rejection.sender)} rejected the request: “${failure.context?.reason}”`
    : explainFailure(failure);
  return { text, failure };
}

function wordsOf(input: unknown): { text?: string; reason?: string } {
  const turn = Turn.safeParse(input).data;
  if (turn) return z.object({ text: z.string() }).parse(customerMessage(turn).content);
  const request = RefundRequest.safeParse(input).data;
  return { text: request?.text, reason: request?.reason };
}

function customerSees({ run, effects }: Records) {
  const outcome = outcomeOf({
    status: run.status,
    failure: StoredFailure.parse(run.failure),
    setback: StoredFailure.parse(run.setback),
    effects: effects.map(toOutcome),
  });
  return describeOutcome(outcome, WORDING.en);
}

function toEffectView(effect: Records["effects"][number], { signals }: Records) {
  const { key, tool, status, settlement, providerRef, requestHash } = effect;
  return {
    key,
    tool,
    status,
    settlement,
    providerRef,
    money: moneyOf(effect),
    sends: Delivery.parse(effect.delivery).sends,
    recovered: wasRecovered(effect),
    request: JSON.parse(effect.request) as unknown,
    requestHash,
    lateReplies: signals.flatMap(({ interruptId: id, at, payload }) => {
      const body = jsonText(SignalBody).parse(payload);
      if (body.kind !== "evidence" || body.source !== "late_reply" || body.key !== key) return [];
      return [{ id, at: at.toISOString(), reply: { receipt: body.receipt, failure: body.failure } }];
    }),
  };
}

/** A trace is one customer's, and naming the customer lets an index find it. */
async function readRelated(db: WorkspaceDatabase, { id, traceId, customerId }: Records["run"]) {
  if (customerId === null) return [];
  const runs = await db.run.findMany({
    where: { customerId, traceId, id: { not: id } },
    select: RUN_ROW,
    orderBy: { id: "desc" },
    take: MOST_RELATED,
  });
  return runs.map(toRunRow);
}
