import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { counted } from "../ui/counted";
import { FormDialog } from "../ui/form-dialog";
import { ViewLink } from "../ui/link";
import type { PolicyDraft } from "./use-policy-draft";

/** The foot of the screen, where the next step is. */
export function Bar({ children }: { children: ReactNode }) {
  return (
    <div className="sticky bottom-0 z-10 mt-auto flex flex-wrap items-center justify-end gap-2 border-t bg-surface px-4 py-3 md:px-5">
      {children}
    </div>
  );
}

const showFirstProblem = () => document.querySelector<HTMLElement>("main [aria-invalid]")?.focus();

export function DraftBar({ draft }: { draft: PolicyDraft }) {
  const [discarding, setDiscarding] = useState(false);
  const { problems, changes } = draft;
  if (!draft.isBegun) return null;

  function discard() {
    setDiscarding(false);
    draft.discard();
  }
  return (
    <Bar>
      <p role="status" className="mr-auto max-sm:basis-full">
        <span className="font-medium">Draft</span>{" "}
        <span className="text-muted">
          ·{" "}
          {problems.size > 0
            ? `${counted(problems.size, "field")} to put right`
            : counted(changes.length, "change")}
          {" · "}Not published
        </span>
      </p>
      <FormDialog
        trigger="Discard"
        triggerProps={{ variant: "quiet" }}
        title="Discard your draft?"
        description="The form goes back to the policy in force."
        submit="Discard the draft"
        destructive
        open={discarding}
        onOpenChange={setDiscarding}
        onSubmit={discard}
        busy={false}
        problem={undefined}
      >
        {null}
      </FormDialog>
      {problems.size > 0 && <Button onClick={showFirstProblem}>Show what to put right</Button>}
      {changes.length > 0 && (
        <Button asChild variant="primary">
          <ViewLink href="/policy?tab=review">
            Review and backtest
            <ArrowRight />
          </ViewLink>
        </Button>
      )}
    </Bar>
  );
}
