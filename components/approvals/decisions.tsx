import type { ApprovalCard } from "@/lib/services/approvals/card";
import { Ago } from "../ui/time";

const PLACES = { bulk: "in bulk", slack: "in Slack" };

export function stillNeeded({ approversNeeded, decisions }: ApprovalCard): string {
  const count = approversNeeded - decisions.length;
  return `${count} ${decisions.length > 0 ? "more " : ""}${count === 1 ? "approval" : "approvals"} needed`;
}

/** Who has decided so far, how many more must, and by which policy. */
export function Decisions({ card }: { card: ApprovalCard }) {
  return (
    <ul className="space-y-1 text-muted">
      {card.decisions.map(({ by, verdict, reason, via, at }) => (
        <li key={`${by} ${at}`}>
          {by} {verdict === "approve" ? "approved" : "rejected"} {via && `${PLACES[via]} `}
          <Ago at={at} />
          {reason && <span className="whitespace-pre-wrap text-ink">: “{reason}”</span>}
        </li>
      ))}
      <li>
        {card.status === "PENDING" && `${stillNeeded(card)} · `}Policy version {card.policyVersion}
      </li>
    </ul>
  );
}
