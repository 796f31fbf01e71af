import { findBreak } from "@/lib/core/event-chain";
import { saltedHash } from "@/lib/core/hash";
import { Progress } from "@/lib/core/run";
import { isEnding } from "@/lib/core/run-status";
import type { App } from "@/lib/services/app";
import { disagreement, type Finding } from "./finding";
import { type RunRecords, readEvents } from "./records";

/** Each row that holds a payload has one event with its hash, and each such event has its row. */
export async function* auditEvents({ blobs }: App, run: RunRecords): AsyncGenerator<Finding> {
  const brokenAt = findBreak(run.id, run.events, { sequence: run.eventSequence, hash: run.eventHash });
  if (brokenAt !== null) yield disagreement(`The chain of run ${run.id} breaks at event ${brokenAt}`);

  const hashOf = async (text: string, salt: string) =>
    saltedHash(await blobs.fetch(run.workspaceId, text), salt);
  const inRows = [`run.started ${await hashOf(run.input, run.inputSalt)}`];
  for (const { activity, result, payload, salt } of run.attempts) {
    inRows.push(`${activity}.${result} ${await hashOf(payload, salt)}`);
  }
  for (const { request, requestSalt } of run.effects) {
    inRows.push(`effect.opened ${await hashOf(request, requestSalt)}`);
  }
  for (const { proposal, proposalSalt } of run.approvals) {
    inRows.push(`approval.requested ${await hashOf(proposal, proposalSalt)}`);
  }
  // A late reply can be filed just as the workers stop. It is not lost, so long as its run is due.
  const { signalsSeen } = Progress.parse(run.progress);
  const isDue = run.dueAt !== null && run.dueAt.getTime() <= Date.now();
  for (const { sequence, payload, salt } of run.signals) {
    if (sequence <= signalsSeen || !isDue) inRows.push(`signal.received ${await hashOf(payload, salt)}`);
  }

  const inEvents = run.events.flatMap(({ type, data }) => {
    const hash = data.payloadHash ?? data.requestHash ?? data.proposalHash ?? data.inputHash;
    return hash ? [`${type} ${hash}`] : [];
  });
  for (const entry of inRows) {
    const index = inEvents.indexOf(entry);
    if (index === -1) yield disagreement(`Run ${run.id} has a row with no event: ${entry}`);
    else inEvents.splice(index, 1);
  }
  for (const entry of inEvents) yield disagreement(`Run ${run.id} has an event with no row: ${entry}`);

  const finishedAs = run.events.findLast(({ type }) => type === "run.finished")?.data.status;
  if (finishedAs !== (isEnding(run.status) ? run.status : undefined)) {
    yield disagreement(`Run ${run.id} is ${run.status}, and its events end it as ${finishedAs}`);
  }
}

/** The streams that are not runs': the workspace's, and those of conversations. */
export async function* auditOtherStreams(app: App): AsyncGenerator<Finding> {
  for (const { streamId, ...head } of await app.db.streamHead.findMany()) {
    const events = await readEvents(app, [streamId]);
    const brokenAt = findBreak(streamId, events(streamId), head);
    if (brokenAt !== null) yield disagreement(`The chain of stream ${streamId} breaks at event ${brokenAt}`);
  }
}
