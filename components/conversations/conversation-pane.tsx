import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { Unloaded } from "../ui/states";
import { HOLDER, Status } from "../ui/status";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { Composer, type Draft } from "./composer";
import { CustomerPanel } from "./customer-panel";
import { HandlingBar } from "./handling-bar";
import { conversationQuery } from "./queries";
import { Transcript } from "./transcript";

/** By conversation, so that looking at another loses nothing that has been typed. */
export type Drafts = Map<string, Draft>;

export function ConversationPane({ id, drafts }: { id: string; drafts: Drafts }) {
  const { params, addressWith } = useView();
  const query = useQuery(conversationQuery(id));
  const [sentKey, setSentKey] = useState<string>();
  const conversation = query.data;
  const aside = params.side === "customer";
  const sides = [
    { label: "Chat", href: addressWith({ side: undefined }), current: !aside },
    { label: "Orders", href: addressWith({ side: "customer" }), current: aside },
  ];

  return (
    <article aria-label="Conversation" className="@container flex h-[calc(100dvh-5rem)] flex-col md:h-view">
      <div className="flex min-h-14 shrink-0 items-center gap-2.5 border-b px-4 md:px-5">
        <Button asChild variant="quiet" size="small" className="-ml-2.5 lg:hidden">
          <ViewLink href={addressWith({ id: undefined, side: undefined })} aria-label="Back to the list">
            <ArrowLeft />
          </ViewLink>
        </Button>
        {conversation && (
          <>
            <Heading conversation={conversation} />
            <div className="ml-auto @2xl:hidden shrink-0">
              <Tabs label="Part of the conversation" tabs={sides} />
            </div>
          </>
        )}
      </div>
      {conversation ? (
        <div className="flex min-h-0 flex-1">
          <div className={classes("@2xl:flex min-w-0 flex-1 flex-col", aside ? "hidden" : "flex")}>
            <HandlingBar conversation={conversation} />
            <Transcript conversation={conversation} sentKey={sentKey} />
            <Composer
              conversation={conversation}
              saved={drafts.get(id)}
              onChange={(draft) => drafts.set(id, draft)}
              onSend={setSentKey}
            />
          </div>
          <div
            className={classes(
              "relative @2xl:block @2xl:w-72 @4xl:w-84 w-full shrink-0 overflow-y-auto @2xl:border-l bg-canvas",
              !aside && "hidden",
            )}
          >
            <CustomerPanel conversation={conversation} />
          </div>
        </div>
      ) : (
        <Unloaded query={query} />
      )}
    </article>
  );
}

function Heading({ conversation: { customer, holder } }: { conversation: ConversationDetail }) {
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-2.5 py-1">
      <h2 className="truncate font-semibold text-[15px]">{customer}</h2>
      <Status look={HOLDER[holder]} />
    </div>
  );
}
