import type { ApprovalCard } from "@/lib/services/approvals/card";
import { Ago } from "../ui/time";

export function stillNeeded({ approversNeeded, decisions }: ApprovalCard): string {
  const count = approversNeeded - decisions.length;
  return `${count} ${decisions.length > 0 ? "more " : ""}${count === 1 ? "approval" : "approvals"} needed`;
}

/** Who has decided so far, and how many more must. */
export function Decisions({ card }: { card: ApprovalCard }) {
  return (
    <ul className="space-y-1 text-muted empty:hidden">
      {card.decisions.map(({ by, verdict, reason, at }) => (
        <li key={`${by} ${at}`}>
          {by} {verdict === "approve" ? "approved" : "rejected"} <Ago at={at} />
          {reason && <span className="whitespace-pre-wrap text-ink">: “{reason}”</span>}
        </li>
      ))}
      {card.status === "PENDING" && <li>{stillNeeded(card)}</li>}
    </ul>
  );
}
