import { z } from "zod";
import { sum } from "@/lib/core/money";
import type { Workflow } from "@/lib/core/workflow";
import type { App } from "../../app";
import { explainRule } from "../../approvals/explain-rule";
import type { Records } from "../records";
import { type Context, entryOf } from "./entries";
import type { Entry, TimelineEntry } from "./entry";

const AppliedRule = z.object({ rule: z.string(), policyVersion: z.int32() });

const OUTSIDE_STEPS = ["run.started", "run.finished"];

/** The records' page of events as a story, and where the whole run's time has gone. */
export async function buildTimeline(
  app: App,
  records: Records,
  workflow: Workflow,
  nameOf: Context["nameOf"],
) {
  const context = { records, nameOf, rules: await explainRules(app, records) };

  const entries: TimelineEntry[] = [];
  let step: TimelineEntry["step"] = null;
  for (const event of records.events) {
    // An event that names no step belongs to the last one that was named.
    const id = event.data.step;
    if (typeof id === "string") step = { id, title: workflow.steps.get(id)?.title ?? id };
    const entry = entryOf(event, context);
    if (entry) entries.push({ ...entry, event, step: OUTSIDE_STEPS.includes(event.type) ? null : step });
  }

  const nowMs = app.clock.nowMs();
  const spentOn = (kind: Entry["kind"]) =>
    sum(
      entries
        .filter((entry) => entry.kind === kind)
        .map(({ startMs, endMs }) => Math.min(endMs ?? nowMs, nowMs) - startMs),
    );
  const shown = new Set(records.page);
  return {
    entries: entries.filter((entry) => shown.has(entry.event)),
    spentMs: { work: spentOn("work"), people: spentOn("people"), timer: spentOn("timer") },
    nowMs,
  };
}

async function explainRules(app: App, { run, page, effects, approvals }: Records) {
  const currency = [...effects, ...approvals].find((row) => row.currency)?.currency ?? null;
  const rules = new Map<number, string>();
  for (const { sequence, data } of page) {
    const applied = AppliedRule.safeParse(data).data;
    if (applied) rules.set(sequence, await explainRule(app, run.workspaceId, { ...applied, currency }));
  }
  return rules;
}
