import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import { AnswerButtons } from "../two-people/answer-buttons";
import { ProposalNotice } from "../two-people/proposal-notice";
import { NotSentRisk, whatFollows } from "./not-sent-dialog";

/** Someone's proposal to declare a top-tier refund not sent, with the second person's buttons. */
export function NotSentProposal({ outcome }: { outcome: OutcomeDetail }) {
  const { proposal, status } = outcome;
  if (!proposal || status !== "UNKNOWN") return null;
  const grounds = (
    <p className="wrap-anywhere">
      How {proposal.isOwn ? "you know" : `${proposal.proposedBy} knows`}: <bdi>“{proposal.reason}”</bdi>
    </p>
  );
  const confirming = {
    title: "Confirm that it was not sent",
    description: whatFollows(outcome),
    submit: "Confirm not sent",
    destructive: true,
  };

  return (
    <ProposalNotice proposal={proposal} what="to declare it not sent">
      {grounds}
      <div className="flex flex-wrap gap-2 pt-1.5 empty:hidden">
        <AnswerButtons key={proposal.id} proposal={proposal} confirming={confirming}>
          <NotSentRisk outcome={outcome} />
          {grounds}
        </AnswerButtons>
      </div>
    </ProposalNotice>
  );
}
