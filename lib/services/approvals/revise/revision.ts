import { z } from "zod";
import { RefundEdit } from "@/lib/after-sales/refund/edit";
import { jsonText } from "@/lib/core/json-text";
import { Money } from "@/lib/core/money";
import type { Approval } from "@/lib/platform/db/generated/client";
import { moneyOf } from "@/lib/runtime/ledger";
import type { App } from "../../app";
import { nameActors } from "../../name-actors";
import { LONGEST_QUESTION, MOST_QUESTIONS } from "./ask";
import { changesBetween } from "./changes";
import { editableOf } from "./editable";
import { type Proposal, readProposal } from "./proposal";
import { readQuestions } from "./questions";

const StoredEdit = jsonText(z.object({ change: RefundEdit, to: Money }));

/** A run's requests, oldest first. */
export function readRequests(app: App, { workspaceId, runId }: Pick<Approval, "workspaceId" | "runId">) {
  return app.workspace(workspaceId).approval.findMany({ where: { runId }, orderBy: { id: "asc" } });
}

/** The edit that replaced a request, if one did. */
export async function readEdit(app: App, { workspaceId, runId, id, edited }: Approval) {
  if (!edited) return null;
  const where = { runId, interruptId: id, closing: true };
  const { sender, payload } = await app.workspace(workspaceId).signal.findFirstOrThrow({ where });
  const { change, to } = StoredEdit.parse(payload);
  const nameOf = await nameActors(app, workspaceId, [sender]);
  return { sender, by: nameOf(sender), to, note: change.note ?? null };
}

/** How a request came of the one before it. Null where it is that one over again. */
async function cameFrom(app: App, earlier: Approval, proposal: Proposal) {
  const changes = changesBetween(await readProposal(app, earlier), proposal);
  const edit = await readEdit(app, earlier);
  return changes.length > 0 || edit ? { id: earlier.id, edit, changes } : null;
}

/** What stands in a replaced request's place. That is nothing until a worker has made the new one, or if the run ended. */
export async function replacedBy(app: App, request: Approval, requests: Approval[]) {
  const latest = requests.findLast(({ id }) => id > request.id);
  const before = await readProposal(app, request);
  return {
    edit: await readEdit(app, request),
    latest: latest ? { id: latest.id, money: moneyOf(latest) } : null,
    changes: latest ? changesBetween(before, await readProposal(app, latest)) : [],
  };
}

/** What an edit form starts from. */
function editingOf(proposal: Proposal, workflow: string, requests: Approval[]) {
  const editable = editableOf(proposal, workflow, requests.filter(({ edited }) => edited).length);
  if (editable.kind === "closed") return editable;
  const { refund, order, quote } = editable;
  const shippingOnly = refund.args.shipping_only === true;
  const asked = new Map(shippingOnly ? [] : quote.lines.map(({ id, quantity }) => [id, quantity]));
  return {
    kind: "open" as const,
    currency: order.currency,
    shippingOnly,
    /** The amount, where it was named and does not follow from the items. */
    amountMinor: quote.lines.length === 0 || quote.reduced_because === "part_requested" ? quote.amount : null,
    items: order.lines.map(({ id, title, variant, quantity }) => ({
      id,
      title,
      variant,
      ordered: quantity,
      asked: asked.get(id) ?? 0,
    })),
  };
}

/** All that a card says of edits, replaced requests and questions. */
export async function readRevision(app: App, request: Approval & { run: { workflow: string } }) {
  const [requests, proposal, questions] = await Promise.all([
    readRequests(app, request),
    readProposal(app, request),
    readQuestions(app, request),
  ]);
  const earlier = requests.findLast(({ id }) => id < request.id);
  return {
    editing: editingOf(proposal, request.run.workflow, requests),
    previous: earlier ? await cameFrom(app, earlier, proposal) : null,
    editRefused: request.rule === "edit_refused",
    replacement: request.status === "REPLACED" ? await replacedBy(app, request, requests) : null,
    questions,
    questionsLeft: MOST_QUESTIONS - questions.length,
    longestQuestion: LONGEST_QUESTION,
  };
}
export type Revision = Awaited<ReturnType<typeof readRevision>>;
