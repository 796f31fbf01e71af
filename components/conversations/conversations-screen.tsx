"use client";

import { useQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { classes } from "../ui/classes";
import { KeyHint } from "../ui/key-hint";
import { ScreenHeader } from "../ui/screen-header";
import { SearchField } from "../ui/search-field";
import { EmptyState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { ConversationPane, type Drafts } from "./conversation-pane";
import { Inbox } from "./inbox";
import { inboxQuery } from "./queries";

const TABS = [
  { label: "Waiting", tab: undefined },
  { label: "Mine", tab: "mine" },
  { label: "All", tab: "all" },
];

/** Only the person ever changes which conversation is open, so a reply cannot go to someone else. */
export function ConversationsScreen() {
  const { params, addressWith } = useView();
  const query = useQuery(inboxQuery(params));
  const [drafts] = useState<Drafts>(() => new Map());
  const tabs = TABS.map(({ label, tab }) => ({
    label,
    href: addressWith({ tab, after: undefined }),
    current: (params.tab ?? "waiting") === (tab ?? "waiting"),
  }));

  return (
    <div className="lg:grid lg:h-view lg:grid-cols-[18rem_minmax(0,1fr)]">
      {/* Where there is no room for both, an open conversation takes the inbox's place. */}
      {params.id && <h1 className="sr-only lg:hidden">Conversations</h1>}
      <div className={classes("flex min-h-0 flex-col lg:border-r", params.id && "max-lg:hidden")}>
        <ScreenHeader title="Conversations" />
        <div className="grid gap-2.5 border-b px-4 py-2.5 md:px-5">
          <Tabs label="Inbox" tabs={tabs} />
          <SearchField label="Search conversations" placeholder="Name, id or order" widens={{ tab: "all" }} />
        </div>
        {query.data ? (
          <Inbox key={`${params.tab} ${params.q} ${params.after}`} page={query.data} />
        ) : (
          <Unloaded query={query} />
        )}
      </div>
      <div className={classes("min-h-0", !params.id && "max-lg:hidden")}>
        {params.id && <ConversationPane key={params.id} id={params.id} drafts={drafts} />}
        {!params.id && query.data?.rows[0] && (
          <EmptyState icon={MessagesSquare} title="No conversation is open">
            Choose one from the list, or press <KeyHint>J</KeyHint>
            <span className="sr-only">J</span> for the first.
          </EmptyState>
        )}
      </div>
    </div>
  );
}
