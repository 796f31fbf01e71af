import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { outcomeQuery } from "../live/queries";
import { Button } from "../ui/button";
import { ViewLink } from "../ui/link";
import { Unloaded } from "../ui/states";
import { Evidence } from "./evidence";
import { SettleBar } from "./settle-bar";

export function OutcomePane({ effectKey, backHref }: { effectKey: string; backHref: string }) {
  const query = useQuery(outcomeQuery(effectKey));
  return (
    <article
      aria-label="Outcome"
      className="flex flex-col max-md:min-h-[calc(100dvh-5rem)] md:h-dvh lg:h-full"
    >
      <div className="relative flex-1 md:overflow-y-auto">
        <Button asChild variant="quiet" size="small" className="mt-2 ml-1.5 md:ml-5.5 lg:hidden">
          <ViewLink href={backHref}>
            <ArrowLeft />
            Back to the list
          </ViewLink>
        </Button>
        {query.data ? <Evidence outcome={query.data} /> : <Unloaded query={query} />}
      </div>
      {query.data && <SettleBar outcome={query.data} />}
    </article>
  );
}
