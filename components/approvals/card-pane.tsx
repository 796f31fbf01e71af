import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { approvalCardQuery } from "../live/queries";
import { Button } from "../ui/button";
import { ViewLink } from "../ui/link";
import { Unloaded } from "../ui/states";
import { Card } from "./card";
import { DecisionBar } from "./decision-bar";

type Props = { id: string; backHref: string; openNext?: () => void };

export function CardPane({ id, backHref, openNext }: Props) {
  const query = useQuery(approvalCardQuery(id));
  return (
    <article
      aria-label="Request"
      className="flex flex-col max-md:min-h-[calc(100dvh-5rem)] md:h-dvh lg:h-full"
    >
      <div className="relative flex-1 md:overflow-y-auto">
        <Button asChild variant="quiet" size="small" className="mt-2 ml-1.5 md:ml-5.5 lg:hidden">
          <ViewLink href={backHref}>
            <ArrowLeft />
            Back to the list
          </ViewLink>
        </Button>
        {query.data ? <Card card={query.data} /> : <Unloaded query={query} />}
      </div>
      {query.data && <DecisionBar card={query.data} openNext={openNext} />}
    </article>
  );
}
