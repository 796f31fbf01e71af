import type { ParsedWorkflow } from "@/lib/core/workflow-document";
import { StepFacts, StepHeading } from "./step-facts";
import type { RunsAt } from "./words";

/** The graph as text. */
export function StepList({ document, runsAt }: { document: ParsedWorkflow; runsAt: RunsAt }) {
  return (
    <ol aria-label="Steps" className="divide-y rounded-lg border">
      {document.steps.map((step) => (
        <li key={step.id} className="grid grid-cols-1 gap-x-5 gap-y-3 p-4 lg:grid-cols-[13rem_minmax(0,1fr)]">
          <StepHeading step={step} runs={runsAt.get(step.id)} />
          <StepFacts
            document={document}
            step={step}
            className="grid-cols-2 lg:grid-cols-[1fr_1fr_1fr_1.5fr]"
          />
        </li>
      ))}
    </ol>
  );
}
