import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { approvalCardQuery } from "../live/queries";
import { Pane } from "../ui/list-and-pane";
import { Unloaded } from "../ui/states";
import { Card } from "./card";
import { DecisionBar } from "./decision-bar";

type Props = { id: string; backHref: string; takeFocus: boolean; openNext?: () => void };

export function CardPane({ id, backHref, takeFocus, openNext }: Props) {
  const query = useQuery(approvalCardQuery(id));
  const content = useRef<HTMLDivElement>(null);
  // Onto the card and never onto a button, where one more Enter would decide it.
  useEffect(() => {
    if (takeFocus) content.current?.focus({ preventScroll: true });
  }, [takeFocus]);

  // A card that was fetched ahead is shown at once, and read again before it can be decided.
  const actions = query.data && (
    <DecisionBar card={query.data} isCurrent={query.isFetchedAfterMount} openNext={openNext} />
  );
  return (
    <Pane label="Request" backHref={backHref} actions={actions}>
      <div ref={content} tabIndex={-1} className="outline-none">
        {query.data ? <Card card={query.data} /> : <Unloaded query={query} />}
      </div>
    </Pane>
  );
}
