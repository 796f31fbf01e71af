import { CheckCheck, Inbox, SearchX } from "lucide-react";
import type { QueueTab } from "@/lib/services/approvals/list-filter";
import { Button } from "../ui/button";
import { ViewLink } from "../ui/link";
import { EmptyState } from "../ui/states";
import { useView } from "../ui/use-view";
import { countFilters, NO_FILTERS } from "./filters";

function Way({ href, children }: { href: string; children: string }) {
  return (
    <Button asChild>
      <ViewLink href={href}>{children}</ViewLink>
    </Button>
  );
}

export function EmptyQueue({ tab, pending }: { tab: QueueTab; pending: number }) {
  const { params, addressWith } = useView();
  if (params.q || countFilters(params) > 0) {
    const action = <Way href={addressWith(NO_FILTERS)}>Show them all</Way>;
    return (
      <EmptyState icon={SearchX} title="No requests match" action={action}>
        {tab === "decided" && params.q
          ? "A part of a name is sought in the latest 10,000 decisions. A whole order number or customer id finds any."
          : "Try another tab, or fewer filters."}
      </EmptyState>
    );
  }
  if (tab === "decided") {
    return (
      <EmptyState icon={Inbox} title="Nothing has been decided yet">
        Requests appear here once they are approved, rejected or withdrawn, or run out of time.
      </EmptyState>
    );
  }
  if (tab === "mine" && pending > 0) {
    const action = <Way href="/approvals?tab=pending">See all pending</Way>;
    return (
      <EmptyState icon={CheckCheck} title="Nothing is waiting on you" action={action}>
        What is left needs someone else: you have approved it, asked for it, or it is above your limit.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CheckCheck} title="Nothing is waiting for approval">
      A refund that the policy cannot approve by itself appears here at once. There is no need to reload.
    </EmptyState>
  );
}
