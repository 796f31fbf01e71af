import { z } from "zod";
import { jsonText } from "@/lib/core/json-text";
import type { RunStatus } from "@/lib/core/run-status";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { TicketOrigin, Words } from "../helpdesk/thread";
import { Locale } from "../wording";

// An approver's question is a row, and is delivered by a run of its own. The request's run only goes on waiting.

export const QUESTION = "question";

/** The input of a `question` run. */
export const Asking = z.object({
  question_id: z.guid(),
  text: z.string(),
  by: z.object({ id: z.string(), name: z.string() }),
  order_id: z.string().optional(),
  locale: Locale,
  ticket: TicketOrigin.optional(),
});
export type Asking = z.infer<typeof Asking>;

export const StoredAnswer = jsonText(Words).nullable();

/** The request id of the run that delivers a question, and the key of its message in the chat. */
export function questionKey(questionId: string): string {
  return `question:${questionId}`;
}

const UNDECIDED: RunStatus[] = ["WAITING_APPROVAL", "PAUSED"];

/** Those whose answers can still make a difference. */
export async function stillOfUse<Question extends { runId: string }>(
  db: WorkspaceDatabase,
  questions: Question[],
): Promise<Question[]> {
  if (questions.length === 0) return [];
  const where = { id: { in: questions.map(({ runId }) => runId) }, status: { in: UNDECIDED } };
  // A run still shows that it waits until a worker has read the decision. Its latest request shows it at once.
  const approvals = { orderBy: { id: "desc" }, take: 1, select: { status: true } } as const;
  const runs = await db.run.findMany({ where, select: { id: true, approvals } });
  const open = runs.filter((run) =>
    run.approvals.some(({ status }) => status === "PENDING" || status === "REPLACED"),
  );
  return questions.filter(({ runId }) => open.some(({ id }) => id === runId));
}
