import { z } from "zod";
import { POLICY_APPROVER } from "@/lib/core/approval-token";
import type { ChainedEvent } from "@/lib/core/event-chain";
import { jsonText } from "@/lib/core/json-text";
import { SignalBody } from "@/lib/core/signal";
import type { Records } from "../records";
import { tellAttempt } from "./attempts";
import type { Entry, Telling } from "./entry";

export type Context = {
  records: Records;
  nameOf(ref: string): string;
  /** The policy's rule in words, by the sequence of the event that names it. */
  rules: Map<number, string>;
};

const AttemptData = z.object({
  version: z.int(),
  startedAtMs: z.number(),
  calls: z
    .array(
      z.object({
        name: z.string(),
        startedAtMs: z.number(),
        durationMs: z.number(),
        error: z.string().optional(),
      }),
    )
    .optional(),
});

const StoredBody = jsonText(SignalBody);

const AFTER_TAKEOVER: Record<string, string> = {
  run: "Nothing was in doubt, so the run went on from its last commit.",
  advance: "The provider's reply had been filed, so the run went on from there.",
  reconcile: "It may have sent its request, so that was looked up first.",
  sleep: "The run was waiting, and lost nothing.",
};

const ENDINGS: Record<string, Telling> = {
  SUCCEEDED: { title: "Finished", tone: "good" },
  DECLINED: { title: "Ended as declined" },
  FAILED: { title: "Ended as failed", tone: "bad" },
  CANCELLED: { title: "Ended as cancelled" },
};

/** What one event adds to the timeline. An event that only repeats its neighbour adds nothing. */
export function entryOf(event: ChainedEvent, context: Context): Entry | null {
  const { type, data, atMs } = event;
  const attempt = AttemptData.safeParse(data).data;
  if (attempt) {
    const stored = context.records.attempts.find(({ version }) => version === attempt.version);
    const payload: unknown = stored && JSON.parse(stored.payload);
    const { startedAtMs: startMs, calls } = attempt;
    return { ...tellAttempt(type, payload), kind: "work", startMs, endMs: atMs, calls, payload };
  }
  if (type === "approval.requested" || type === "input.requested") return waitForPeople(event, context);
  if (type === "signal.received") return signalEntry(event, context);
  if (type === "retry.scheduled") {
    const endMs = atMs + Number(data.waitMs);
    return { title: "Pause before the next try", kind: "timer", startMs: atMs, endMs };
  }
  const telling = tellMoment(event, context);
  return telling && { ...telling, kind: "moment", startMs: atMs, endMs: atMs };
}

function waitForPeople({ type, data, atMs, sequence }: ChainedEvent, { records, rules }: Context): Entry {
  const closing = records.signals.find((signal) => signal.interruptId === data.id && signal.closing);
  const open = records.run.interruptId === data.id;
  const endMs = closing?.at.getTime() ?? (open ? null : Number(data.expiresAtMs));
  const wanted = type === "approval.requested" ? "approval" : "an answer";
  const title = `${endMs === null ? "Waiting" : "Waited"} for ${wanted}`;
  const tone = endMs === null ? "waiting" : undefined;
  return { title, detail: rules.get(sequence), tone, kind: "people", startMs: atMs, endMs };
}

/** Only words are taken from a signal. An approval's holds a signed token, which must not reach a browser. */
function signalEntry({ data }: ChainedEvent, { records, nameOf }: Context): Entry | null {
  const signal = records.signals.find(
    ({ interruptId, sender }) => interruptId === data.interruptId && sender === data.sender,
  );
  if (!signal) return null;
  const body = StoredBody.parse(signal.payload);
  const name = nameOf(signal.sender);
  const when = { kind: "moment" as const, startMs: signal.at.getTime(), endMs: signal.at.getTime() };
  if (body.kind === "approve") return { ...when, title: `Approved by ${name}`, tone: "good" };
  if (body.kind === "reject")
    return { ...when, title: `Rejected by ${name}`, detail: `“${body.reason}”`, tone: "bad" };
  return body.kind === "answer" ? { ...when, title: `${name} answered`, payload: body.value } : null;
}

function tellMoment({ type, data, sequence }: ChainedEvent, { rules }: Context): Telling | null {
  switch (type) {
    case "run.started":
      return { title: "Request received" };
    case "approval.used":
      if (data.approver !== POLICY_APPROVER) return null;
      return { title: "Approved by policy", detail: rules.get(sequence), tone: "good" };
    case "approval.expired":
      return { title: "Nobody decided in time", tone: "bad" };
    case "effect.sending":
      return data.send === 1 ? null : { title: `Send ${data.send}, under the same key` };
    case "effect.settlement":
      return {
        title: `The provider reports it as ${data.settlement}`,
        tone: data.settlement === "reversed" ? "bad" : undefined,
      };
    case "gateway.refused":
      return { title: `The gateway refused ${data.tool}`, detail: `Reason: ${data.code}`, tone: "bad" };
    case "run.recovered":
      return {
        title: "Taken over by another worker",
        detail: `The worker that had the run went silent. ${AFTER_TAKEOVER[String(data.decision)] ?? ""}`,
        tone: "doubt",
      };
    case "run.escalated":
      return { title: "Handed to a person", tone: "bad" };
    case "run.finished":
      return ENDINGS[String(data.status)] ?? null;
    default:
      return null;
  }
}
