import { z } from "zod";
import { Name } from "./identifier";
import { LookupPolicy, RetryPolicy } from "./retry";
import { Ending, Phase } from "./run-status";

const YEAR_MS = 366 * 86_400_000;
const Duration = z.int().min(1).max(YEAR_MS);

const JsonSchema = z.record(z.string(), z.unknown());

/** A step is one of three: a task (`uses`), a timer (`wait_ms`), or a join of parallel tasks (`branches`). */
export const StepDocument = z.strictObject({
  id: Name,
  title: z.string().min(1).max(80),
  phase: Phase,

  /** The handler, in code, that does the step's work. */
  uses: Name.optional(),
  wait_ms: Duration.optional(),
  branches: z.array(Name).min(1).max(100).optional(),
  /** The most branches that run at a time. */
  concurrency: z.int().min(1).max(100).default(4),

  /** The gateway refuses the step any other tool. */
  tools: z.array(Name).max(100).default([]),
  /** Whether its action needs an approval, be it policy's or people's. No money moves from a step without. */
  approval: z.boolean().default(false),
  /** For one attempt. */
  timeout_ms: z.int().min(1).max(600_000).default(30_000),
  /** For all its attempts and the waits between them, from its first setback. */
  deadline_ms: Duration.optional(),
  retry: RetryPolicy.prefault({}),
  lookup: LookupPolicy.prefault({}),
  /** A JSON Schema that the step's output must fit before any later step sees it. */
  output: JsonSchema.optional(),
});
export type StepDocument = z.infer<typeof StepDocument>;

/** The outcomes that the engine itself gives a step, besides those that its handler names. */
export const FAILURE_EXITS = ["denied", "failed", "fallback"];

export const Edge = z.strictObject({
  from: Name,
  /**
   * An outcome that the step names, or one of the engine's: `denied` for a refusal, `failed` for a definite
   * error, `fallback` once retries are spent, `limit` once a bounded edge is.
   */
  on: Name.default("done"),
  to: z.union([Name, Ending]),
  /** Bounds a loop: how often a run may follow this edge. */
  max_times: z.int().min(1).max(10_000).optional(),
});
export type Edge = z.infer<typeof Edge>;

export const WorkflowDocument = z.strictObject({
  title: z.string().min(1).max(80),
  /** A run starts at the first. */
  steps: z.array(StepDocument).min(1).max(200),
  edges: z.array(Edge).max(1000),
  /** Where a run goes, even one that has ended, when a provider takes back what it had accepted. */
  on_reversal: Name.optional(),
  /** Where a run goes when a person cancels it. */
  on_cancel: Name.optional(),
  max_steps: z.int().min(1).max(10_000).default(20),
  retry_budget: z.int().min(0).max(10_000).default(20),
  /** Past this, counted from its start, a run takes no further step without a person. */
  deadline_ms: Duration.optional(),
});
export type WorkflowDocument = z.input<typeof WorkflowDocument>;
export type ParsedWorkflow = z.output<typeof WorkflowDocument>;
