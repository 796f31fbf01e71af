import { z } from "zod";
import { sum } from "@/lib/core/money";
import type { Workflow } from "@/lib/core/workflow";
import type { App } from "../../app";
import { explainRule } from "../../approvals/explain-rule";
import type { Records } from "../records";
import { entryOf } from "./entries";
import type { Context, Entry, TimelineEntry } from "./entry";

const AppliedRule = z.object({ rule: z.string(), policyVersion: z.int32() });

const Migrated = z.object({ from: z.int(), to: z.int(), toStep: z.string() });

/** The records' page of events as a story, and where the whole run's time has gone. */
export async function buildTimeline(app: App, records: Records, nameOf: Context["nameOf"]) {
  const { run, events } = records;
  const rules = await explainRules(app, records);
  const versionOf = (version: number) => app.workflows.at(run.workspaceId, run.workflow, version);
  const firstMigration = events.find(({ type }) => type === "run.migrated");
  let workflow = await versionOf(Migrated.safeParse(firstMigration?.data).data?.from ?? run.workflowVersion);

  const entries: TimelineEntry[] = [];
  let step: TimelineEntry["step"] = null;
  for (const event of events) {
    const { type, data } = event;
    const migrated = type === "run.migrated" && Migrated.safeParse(data).data;
    if (migrated) workflow = await versionOf(migrated.to);
    // An event that names no step belongs to the last one that was named.
    const id = migrated ? migrated.toStep : data.step;
    if (typeof id === "string" && type !== "migration.succeeded") step = { id, title: titleOf(workflow, id) };
    const entry = entryOf(event, { records, workflow, nameOf, rules });
    if (entry) entries.push({ ...entry, event, step: entry.aside ? null : step });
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

/** A branch is named after its parallel step too. */
function titleOf(workflow: Workflow, id: string): string {
  const { title = id, parent } = workflow.steps.get(id) ?? {};
  return parent ? `${titleOf(workflow, parent)} › ${title}` : title;
}

async function explainRules(app: App, { run, page, effects, approvals }: Records) {
  const currency = [...effects, ...approvals].find((row) => row.currency)?.currency ?? null;
  const rules = new Map<number, string>();
  for (const { sequence, data } of page) {
    const applied = AppliedRule.safeParse(data).data;
    if (!applied) continue;
    const sentence = await explainRule(app, run.workspaceId, { ...applied, currency });
    rules.set(sequence, `${sentence} (policy version ${applied.policyVersion})`);
  }
  return rules;
}
