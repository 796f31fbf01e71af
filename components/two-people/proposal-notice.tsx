import { CircleSlash, Users } from "lucide-react";
import type { ReactNode } from "react";
import type { ProposalView } from "@/lib/services/two-people/view";
import { Notice } from "../ui/notice";
import { Ago } from "../ui/time";

/** `what` completes "… proposed". */
type Props = { proposal: ProposalView; what: string; children?: ReactNode };

/** Where a proposal stands, in words for whoever is reading. One that was carried out or withdrawn needs none. */
export function ProposalNotice({ proposal, what, children }: Props) {
  const { status, isOwn, may, closedBy, note } = proposal;
  const titles: Partial<Record<ProposalView["status"], string>> = {
    OPEN: may.confirm ? "Waiting for you, as the second person" : "Waiting for a second person",
    DECLINED: `${closedBy} declined the proposal`,
    STALE: "The proposal is out of date, and nothing was changed",
  };
  const title = titles[status];
  if (!title) return null;

  const isOpen = status === "OPEN";
  return (
    <Notice tone={isOpen ? "waiting" : "neutral"} icon={isOpen ? Users : CircleSlash} title={title}>
      <p>
        {isOwn ? "You" : proposal.proposedBy} proposed {what}, <Ago at={proposal.proposedAt} />.
        {isOpen && !may.confirm && " Nothing changes until another lead or admin confirms it."}
      </p>
      {note && <p dir="auto">{status === "DECLINED" ? `${closedBy}: “${note}”` : note}</p>}
      {children}
    </Notice>
  );
}
