import { Users } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ApprovalRow } from "@/lib/services/approvals/list";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { APPROVAL_STATUS, Status } from "../ui/status";
import { TimeLeft } from "../ui/time";

type Props = { row: ApprovalRow; href: string; open: boolean; hasLeft: boolean };

export function QueueRow({ row, href, open, hasLeft }: Props) {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open) item.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  const pending = row.status === "PENDING";
  return (
    <li ref={item} className="border-b">
      <ViewLink
        href={href}
        aria-current={open || undefined}
        className={classes(
          "block px-4 py-3 -outline-offset-2 hover:bg-hover md:px-5",
          open && "lg:bg-accent-soft lg:shadow-[inset_2px_0_var(--color-primary)] lg:hover:bg-accent-soft",
          hasLeft && "text-muted",
        )}
      >
        <span className="flex items-baseline justify-between gap-3 font-medium">
          <span className="truncate">{row.customerName ?? row.customerId ?? "No customer"}</span>
          <Amount money={row.money} />
        </span>
        <span className="mt-1 flex h-5.5 items-center gap-2 text-muted text-xs">
          <span className="truncate">{row.order}</span>
          {pending && !hasLeft && row.approversNeeded > 1 && (
            <Badge icon={Users} tone={row.approvedByYou ? "good" : "neutral"}>
              {row.approvalsGiven} of {row.approversNeeded}
              <span className="sr-only">approvals{row.approvedByYou && ", including yours"}</span>
            </Badge>
          )}
          <span className="ml-auto flex shrink-0">
            {!pending && <Status look={APPROVAL_STATUS[row.status]} />}
            {pending && (hasLeft ? "No longer pending" : <TimeLeft until={row.expiresAt} />)}
          </span>
        </span>
      </ViewLink>
    </li>
  );
}
