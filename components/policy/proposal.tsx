import { Users } from "lucide-react";
import { toast } from "sonner";
import { loosenings } from "@/lib/after-sales/policy/loosenings";
import { changesBetween } from "@/lib/services/policy/sentences";
import type { PolicyView } from "@/lib/services/policy/view";
import { AnswerButtons } from "../two-people/answer-buttons";
import { ProposalNotice } from "../two-people/proposal-notice";
import { goToView } from "../ui/link";
import { Section } from "../ui/section";
import { EmptyState } from "../ui/states";
import { BacktestPanel } from "./backtest/backtest-panel";
import { Changes, Loosened } from "./changes";
import { Bar } from "./draft-bar";
import { StartDraft } from "./start-draft";
import type { PolicyDraft } from "./use-policy-draft";

/** The second person is shown what the first was: the changes, what they loosen, and their price. */
export function Proposal({ view, draft }: { view: PolicyView; draft: PolicyDraft }) {
  const { proposal } = view;
  if (!proposal)
    return (
      <EmptyState icon={Users} title="No proposal is waiting">
        Version {view.version} is in force, from {view.publishedBy}. A change that loosens it would wait here
        for a second person.
      </EmptyState>
    );

  const { base, document, may } = proposal;
  const changes = changesBetween(base.document, document);
  const next = base.version + 1;
  const confirming = {
    title: `Confirm and publish version ${next}?`,
    description: `It holds at once, in the names of ${proposal.proposedBy} and you.`,
    submit: "Confirm and publish",
  };

  function leave(answer: string) {
    if (answer === "confirm") toast(`Version ${next} is in force.`);
    // Whoever withdraws usually wants to change something.
    if (answer === "withdraw" && !draft.isBegun) draft.beginWith(document, base);
    goToView("/policy");
  }

  return (
    <>
      <div className="max-w-5xl space-y-7 p-4 md:p-5">
        <ProposalNotice proposal={proposal} what="this change">
          {proposal.status !== "OPEN" && view.mayEdit && (
            <div className="pt-1">
              <StartDraft
                draft={draft}
                document={document}
                base={base}
                label="Make it my draft again"
                href="/policy"
              />
            </div>
          )}
        </ProposalNotice>
        <Section title="What it changes" aside={`From version ${base.version}`}>
          <div className="space-y-3">
            <Changes changes={changes} className="rounded-lg border px-3.5 py-3" />
            <Loosened loosenings={loosenings(base.document, document)} />
          </div>
        </Section>
        {proposal.status === "OPEN" && (
          <BacktestPanel key={proposal.id} draft={document} eager={may.confirm} />
        )}
      </div>
      {(may.confirm || may.withdraw) && (
        <Bar>
          <AnswerButtons key={proposal.id} proposal={proposal} confirming={confirming} onAnswered={leave}>
            <Changes changes={changes} />
          </AnswerButtons>
        </Bar>
      )}
    </>
  );
}
