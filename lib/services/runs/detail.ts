import { z } from "zod";
import { describePreview, readTrackers } from "@/lib/after-sales/actions";
import { Assessment } from "@/lib/after-sales/actions/assess";
import { Turn } from "@/lib/after-sales/chat/messages";
import { customerMessage } from "@/lib/after-sales/chat/turn";
import { Decided } from "@/lib/after-sales/refund/outputs";
import { RefundInput } from "@/lib/after-sales/refund/request";
import { findBreak } from "@/lib/core/event-chain";
import { jsonText } from "@/lib/core/json-text";
import type { RunSnapshot } from "@/lib/core/run";
import { isEnding } from "@/lib/core/run-status";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { readSnapshot } from "@/lib/runtime/store/snapshot";
import { type Actor, authorize, can } from "../actor";
import type { App } from "../app";
import { explainTask } from "../desk/explain-task";
import { nameActors } from "../name-actors";
import { parseInput } from "../service-error";
import { causeOf } from "./cause";
import { controlsOf } from "./controls";
import { toEffectView } from "./effect-view";
import { noSuchRun, parseRunId } from "./get";
import { describePins } from "./pins";
import { type Records, readRecords } from "./records";
import { refundStateOf } from "./refund-state";
import { RUN_ROW, subjectOf, toRunRow } from "./row";
import { buildTimeline } from "./timeline/build";
import { waitingInstructions } from "./waiting-instructions";

const MOST_RELATED = 8;

const StoredNote = jsonText(z.string()).nullable();

/** The sequence of the first event of the part that follows. */
const Part = z.object({ before: z.coerce.number().int().min(2).optional() });

/** A run as the console shows it: what happened, on whose word, and why it took so long. */
export async function getRunDetail(app: App, actor: Actor, id: unknown, input: unknown = {}) {
  authorize(actor, "runs.read");
  const { workspaceId } = actor;
  const db = app.workspace(workspaceId);
  const records = await readRecords(app, workspaceId, parseRunId(id), parseInput(Part, input).before);
  const { run, events, signals, tasks } = records;

  const people = [
    run.startedBy,
    ...signals.map(({ sender }) => sender),
    ...tasks.flatMap(({ closedBy }) => closedBy ?? []),
  ];
  const [snapshot, nameOf, related] = await Promise.all([
    readSnapshot(app.engine, workspaceId, run.id),
    nameActors(app, workspaceId, people),
    readRelated(db, run),
  ]);
  if (!snapshot) throw noSuchRun();
  const { workflow, progress } = snapshot;
  // A run that has ended is still written to, whenever its refund is checked again.
  const finishedAtMs = events.findLast(({ type }) => type === "run.finished")?.atMs;
  const approval = records.approvals.at(-1);
  const head = { sequence: run.eventSequence, hash: run.eventHash };
  const request: unknown = JSON.parse(run.input);
  const mayAnswer = run.status === "WAITING_INPUT" && can(actor, "runs.answer");

  return {
    id: run.id,
    status: run.status,
    refund: refundStateOf({ ...run, effects: records.effects }),
    ...subjectOf(run),
    workflow: { name: workflow.name, title: workflow.title, version: workflow.version },
    connectors: await describePins(app, actor, progress.pins),
    startedBy: nameOf(run.startedBy),
    createdAt: run.createdAt.toISOString(),
    endedAt: isEnding(run.status) ? new Date(finishedAtMs ?? run.updatedAt).toISOString() : null,
    cause: causeOf(records, nameOf),
    words: wordsOf(request),
    customerSees: await customerSees(db, run),
    asked: askedOf(snapshot),
    reading: readingOf(snapshot),
    effects: records.effects.map((effect) => toEffectView(effect, records)),
    timeline: await buildTimeline(app, records, nameOf),
    chain: {
      ...head,
      length: events.length,
      brokenAt: findBreak(run.id, events, head),
      events: records.page,
    },
    approvalId: can(actor, "approvals.read") ? (approval?.id ?? null) : null,
    approvalPending: approval?.status === "PENDING",
    controls: controlsOf(snapshot, actor, app.clock.nowMs()),
    cancelling: progress.diversion?.why === "cancelled",
    waitingInstructions: waitingInstructions(records),
    mayUseDesk: can(actor, "desk.read"),
    tasks: can(actor, "desk.read") ? tasks.map((task) => toTaskView(task, nameOf)) : [],
    /** The question that this person may answer. */
    interruptId: mayAnswer ? run.interruptId : null,
    related,
    technical: { requestId: run.requestId, traceId: run.traceId, inputHash: run.inputHash, input: request },
  };
}
export type RunDetail = Awaited<ReturnType<typeof getRunDetail>>;

/** By its handler, because an admin can rename a step. */
function readingOf({ workflow, outputs }: RunSnapshot) {
  const decisions = [...workflow.steps.values()].filter((step) => step.uses === "refund.decide");
  return decisions.flatMap(({ id }) => Decided.safeParse(outputs[id]).data ?? []).at(-1) ?? null;
}

function wordsOf(input: unknown): { text?: string; reason?: string } {
  const turn = Turn.safeParse(input).data;
  if (turn) return z.object({ text: z.string() }).parse(customerMessage(turn).content);
  const request = RefundInput.safeParse(input).data;
  return { text: request?.text, reason: request?.reason };
}

/** An action's exact arguments and its money's working, once its rules have allowed it. */
function askedOf({ workflow, outputs }: RunSnapshot) {
  const check = [...workflow.steps.values()].find((step) => step.uses === "action.check");
  const assessment = check && Assessment.safeParse(outputs[check.id]).data;
  return assessment ? describePreview(assessment, "en") : null;
}

async function customerSees(db: WorkspaceDatabase, { id, customerId }: Records["run"]) {
  const tracker = (await readTrackers(db, customerId ?? "", [id], "en"))[id];
  return tracker ? { headline: tracker.headline, detail: tracker.detail } : null;
}

function toTaskView(
  { id, kind, closedAt, closedBy, note }: Records["tasks"][number],
  nameOf: (ref: string) => string,
) {
  const closed = closedAt && {
    at: closedAt.toISOString(),
    by: nameOf(closedBy ?? ""),
    note: StoredNote.parse(note),
  };
  return { id, ...explainTask(kind), closed };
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
