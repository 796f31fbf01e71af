import { useQuery } from "@tanstack/react-query";
import { approvalCardQuery } from "../live/queries";
import { Pane } from "../ui/list-and-pane";
import { Unloaded } from "../ui/states";
import { Card } from "./card";
import { DecisionBar } from "./decision-bar";

type Props = { id: string; backHref: string; openNext?: () => void };

export function CardPane({ id, backHref, openNext }: Props) {
  const query = useQuery(approvalCardQuery(id));
  const actions = query.data && <DecisionBar card={query.data} openNext={openNext} />;
  return (
    <Pane label="Request" backHref={backHref} actions={actions}>
      {query.data ? <Card card={query.data} /> : <Unloaded query={query} />}
    </Pane>
  );
}
