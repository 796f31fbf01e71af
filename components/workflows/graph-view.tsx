import type { ParsedWorkflow } from "@/lib/core/workflow-document";
import { classes } from "../ui/classes";
import { formatDuration } from "../ui/duration";
import { Fact } from "../ui/section";
import { useView } from "../ui/use-view";
import { LazyGraph } from "./graph/lazy-graph";
import { StepFacts, StepHeading } from "./step-facts";
import type { RunsAt } from "./words";

/** The graph, and beside it the step that is selected, or else what holds for the whole run. */
export function GraphView({ document, runsAt }: { document: ParsedWorkflow; runsAt: RunsAt }) {
  const { params, replace } = useView();
  const step = document.steps.find(({ id }) => id === params.step);
  const select = (id: string | undefined) => replace({ step: id });

  return (
    <div className="grid grid-cols-1 items-start gap-x-5 gap-y-3 lg:grid-cols-[minmax(0,1fr)_15rem]">
      <LazyGraph document={document} runsAt={runsAt} selected={step?.id} onSelect={select} />
      <section
        aria-label="Details"
        aria-live="polite"
        className={classes(
          "space-y-3 lg:sticky lg:top-5",
          // Under a tall graph on a small screen, nobody would see that it had changed.
          step && [
            "max-lg:fixed max-lg:right-3 max-lg:bottom-3 max-lg:z-10 max-lg:w-96 max-lg:max-w-[calc(100%-1.5rem)]",
            "max-lg:rounded-lg max-lg:border max-lg:bg-overlay max-lg:p-3 max-lg:shadow-lg",
          ],
        )}
      >
        {step ? (
          <>
            <StepHeading step={step} runs={runsAt.get(step.id)} onClose={() => select(undefined)} />
            <StepFacts document={document} step={step} className="grid-cols-2 lg:grid-cols-1" />
          </>
        ) : (
          <WholeRun document={document} />
        )}
      </section>
    </div>
  );
}

function WholeRun({ document }: { document: ParsedWorkflow }) {
  return (
    <>
      <h3 className="font-semibold">Every run</h3>
      <dl className="grid grid-cols-2 gap-3 lg:grid-cols-1">
        <Fact label="Steps, at most">{document.max_steps}</Fact>
        <Fact label="Retries, at most">{document.retry_budget}</Fact>
        <Fact label="Deadline">{document.deadline_ms ? formatDuration(document.deadline_ms) : "None"}</Fact>
      </dl>
      <p className="border-t pt-3 text-muted text-xs/5">
        Select a step for its tools, limits and exits, and drag to see more of a large graph. A dashed line is
        taken when something is refused or goes wrong.
      </p>
    </>
  );
}
