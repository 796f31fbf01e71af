import { useQuery } from "@tanstack/react-query";
import { outcomeQuery } from "../live/queries";
import { Pane } from "../ui/list-and-pane";
import { Unloaded } from "../ui/states";
import { Evidence } from "./evidence";
import { SettleBar } from "./settle-bar";

export function OutcomePane({ effectKey, backHref }: { effectKey: string; backHref: string }) {
  const query = useQuery(outcomeQuery(effectKey));
  return (
    <Pane label="Outcome" backHref={backHref} actions={query.data && <SettleBar outcome={query.data} />}>
      {query.data ? <Evidence outcome={query.data} /> : <Unloaded query={query} />}
    </Pane>
  );
}
