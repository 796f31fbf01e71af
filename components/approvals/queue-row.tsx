import { Users } from "lucide-react";
import { ACTION_TITLES, isChange } from "@/lib/after-sales/actions/names";
import type { ApprovalRow } from "@/lib/services/approvals/list";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { ListRow, type RowState } from "../ui/list-and-pane";
import { APPROVAL_STATUS, Status } from "../ui/status";
import { TimeLeft } from "../ui/time";

export function QueueRow({ row, ...state }: RowState & { row: ApprovalRow }) {
  const pending = row.status === "PENDING";
  const title = row.customerName ?? row.customerId ?? "No customer";
  return (
    <ListRow {...state} title={title} amount={<Amount money={row.money} />}>
      <span className="truncate">{row.order}</span>
      {isChange(row.workflow) && <span className="truncate">{ACTION_TITLES[row.workflow]}</span>}
      {pending && !state.hasLeft && row.approversNeeded > 1 && (
        <Badge icon={Users} tone={row.approvedByYou ? "good" : "neutral"}>
          {row.approvalsGiven} of {row.approversNeeded}
          <span className="sr-only">approvals{row.approvedByYou && ", including yours"}</span>
        </Badge>
      )}
      <span className="ml-auto flex shrink-0">
        {!pending && <Status look={APPROVAL_STATUS[row.status]} />}
        {pending && (state.hasLeft ? "No longer pending" : <TimeLeft until={row.expiresAt} />)}
      </span>
    </ListRow>
  );
}
