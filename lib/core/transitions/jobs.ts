import { type Effect, jobOf } from "../effect";
import { failure } from "../failure";
import type { Job, Reply } from "../tool";
import { type Activity, type Draft, emit, recordAttempt, saveEffect } from "./draft";
import { acceptEffect, currentEffect, doubtEffect, dropIfBlocked } from "./effects";

// A provider may take a write on as a job, and say later what came of it. Until then the effect stays open:
// nothing is reported as done, and nothing is sent again.

/** Takes a send's word that a job has begun, or later word of that job. */
export function followJob(draft: Draft, reply: Reply, heardBy: Activity): void {
  const effect = currentEffect(draft);
  const job = jobOf(effect);
  if (!job) {
    if (reply.kind === "underway") beginJob(draft, effect, reply.job);
    return;
  }
  if (reply.kind === "accepted") {
    acceptEffect(draft, heardBy, effect, reply.receipt);
    return;
  }

  const isOver = reply.kind === "rejected" || draft.moment.nowMs >= job.untilMs;
  if (!isOver) {
    recordAttempt(draft, heardBy, "waiting", reply);
    awaitNews(draft, job);
  } else if (reply.kind === "rejected" && effect.delivery.doubtedAtMs === undefined) {
    recordAttempt(draft, heardBy, "failed", reply.failure);
    dropIfBlocked(draft, reply.failure, "not_retryable");
  } else {
    const cause = reply.kind === "underway" ? undefined : reply.failure;
    const unfinished = failure(
      "TRANSIENT",
      "job_unfinished",
      "The provider did not say that it had finished.",
      { cause },
    );
    recordAttempt(draft, heardBy, "unknown", unfinished);
    doubtEffect(draft, effect, unfinished);
  }
}

function beginJob(draft: Draft, effect: Effect, { id, withinMs, everyMs }: Job): void {
  const job = { id, everyMs, untilMs: draft.moment.nowMs + withinMs };
  recordAttempt(draft, "send", "waiting", { job: id });
  emit(draft, "effect.underway", { key: effect.key, job: id, untilMs: job.untilMs });
  saveEffect(draft, { ...effect, delivery: { ...effect.delivery, inFlight: false, job } });
  awaitNews(draft, job);
}

function awaitNews(
  { run, moment }: Draft,
  { everyMs, untilMs }: { everyMs: number | null; untilMs: number },
): void {
  run.progress.wakeAtMs = everyMs === null ? untilMs : Math.min(moment.nowMs + everyMs, untilMs);
}
