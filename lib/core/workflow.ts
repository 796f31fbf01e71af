import { z } from "zod";
import { Name } from "./identifier";
import { RetryPolicy } from "./retry";
import { Ending, isEnding, Phase } from "./run-status";

const StepDocument = z.strictObject({
  id: Name,
  title: z.string().min(1).max(80),
  /** The handler, in code, that does the step's work. */
  uses: Name,
  phase: Phase,
  /** The gateway refuses the step any other tool. */
  tools: z.array(Name).default([]),
  /** Whether its action needs an approval, be it policy's or people's. No money moves from a step without. */
  approval: z.boolean().default(false),
  timeout_ms: z.int().min(1).max(600_000).default(30_000),
  retry: RetryPolicy.prefault({}),
  /** A JSON Schema that the step's output must fit before any later step sees it. */
  output: z.record(z.string(), z.unknown()).optional(),
});

const Edge = z.strictObject({
  from: Name,
  /** An outcome that the step names, or `denied` or `failed` for a failure that will not be retried. */
  on: Name.default("done"),
  to: z.union([Name, Ending]),
});

export const WorkflowDocument = z
  .strictObject({
    title: z.string().min(1).max(80),
    /** A JSON Schema for the input of a run. */
    input: z.record(z.string(), z.unknown()).optional(),
    /** A run starts at the first. */
    steps: z.tuple([StepDocument], StepDocument),
    edges: z.array(Edge),
    max_steps: z.int().min(1).max(10_000).default(20),
    retry_budget: z.int().min(0).max(10_000).default(20),
  })
  .superRefine((document, context) => {
    for (const message of graphProblems(document.steps, document.edges)) {
      context.addIssue({ code: "custom", message });
    }
  });
export type WorkflowDocument = z.input<typeof WorkflowDocument>;

function graphProblems(steps: { id: string }[], edges: z.infer<typeof Edge>[]): string[] {
  const ids = steps.map((step) => step.id);
  const exits = edges.map((edge) => `${edge.from} on ${edge.on}`);
  const named = edges.flatMap((edge) => [edge.from, edge.to]).filter((name) => !isEnding(name));
  const repeated = (names: string[]) => names.filter((name, index) => names.indexOf(name) !== index);
  return [
    ...repeated(ids).map((id) => `Two steps are called ${id}`),
    ...repeated(exits).map((exit) => `Two edges leave ${exit}`),
    ...named
      .filter((name) => !ids.includes(name))
      .map((name) => `An edge names ${name}, which is not a step`),
    ...ids.filter((id) => !edges.some((edge) => edge.from === id)).map((id) => `No edge leaves ${id}`),
  ];
}

export type Step = Omit<z.infer<typeof StepDocument>, "output"> & {
  output: z.ZodType | null;
  /** Outcome to the next step or ending. */
  exits: Map<string, string>;
};

/** One published version, ready to run. */
export type Workflow = {
  name: string;
  version: number;
  title: string;
  input: z.ZodType;
  firstStep: string;
  steps: Map<string, Step>;
  maxSteps: number;
  retryBudget: number;
};

export function compileWorkflow(name: string, version: number, body: unknown): Workflow {
  const document = WorkflowDocument.parse(body);
  const steps = document.steps.map((step): Step => {
    const exits = document.edges.filter((edge) => edge.from === step.id);
    return {
      ...step,
      output: step.output ? z.fromJSONSchema(step.output) : null,
      exits: new Map(exits.map((edge) => [edge.on, edge.to])),
    };
  });
  return {
    name,
    version,
    title: document.title,
    input: document.input ? z.fromJSONSchema(document.input) : z.unknown(),
    firstStep: document.steps[0].id,
    steps: new Map(steps.map((step) => [step.id, step])),
    maxSteps: document.max_steps,
    retryBudget: document.retry_budget,
  };
}

export function stepOf(workflow: Workflow, id: string): Step {
  const step = workflow.steps.get(id);
  if (!step) throw new Error(`Version ${workflow.version} of ${workflow.name} has no step ${id}`);
  return step;
}
