import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import { useScrollToLatest } from "../chat/use-scroll-to-latest";
import { Button } from "../ui/button";
import { Unloaded } from "../ui/states";
import { EntryView } from "./entry-view";
import { conversationQuery } from "./queries";

type Props = { conversation: ConversationDetail; sentKey: string | undefined };

/** The latest page, or an earlier one in its place, so that a long history never weighs on the screen. */
export function Transcript({ conversation, sentKey }: Props) {
  const [paged, setPaged] = useState<{ befores: number[]; sentKey?: string }>({ befores: [] });
  // Sending a message returns to the latest.
  const befores = paged.sentKey === sentKey ? paged.befores : [];
  const before = befores.at(-1);
  const earlier = useQuery({ ...conversationQuery(conversation.id, before), enabled: before !== undefined });
  const page = before === undefined ? conversation : earlier.data;
  const turnTo = (next: number[]) => setPaged({ befores: next, sentKey });

  if (!page) return <Unloaded query={earlier} />;
  const first = page.entries[0]?.sequence;
  return (
    <Page
      key={before}
      page={page}
      sentKey={sentKey}
      onEarlier={page.hasEarlier && first ? () => turnTo([...befores, first]) : undefined}
      onLater={before ? () => turnTo(befores.slice(0, -1)) : undefined}
    />
  );
}

type PageProps = { page: ConversationDetail; sentKey?: string; onEarlier?(): void; onLater?(): void };

function Page({ page, sentKey, onEarlier, onLater }: PageProps) {
  const scroller = useScrollToLatest(sentKey);
  return (
    <div
      ref={scroller}
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls has to be within the keyboard's reach.
      tabIndex={0}
      className="chat-parts relative min-h-0 flex-1 overflow-y-auto overscroll-contain -outline-offset-2"
    >
      <div className="mx-auto flex max-w-3xl flex-col gap-4 p-4 md:px-5">
        {onEarlier && (
          <Button size="small" className="self-center" onClick={onEarlier}>
            Earlier messages
          </Button>
        )}
        {page.entries.length === 0 && <p className="text-center text-muted">Nothing has been said yet.</p>}
        {page.entries.map((entry) => (
          <EntryView key={entry.sequence} entry={entry} conversation={page} />
        ))}
        {onLater && (
          <Button size="small" className="self-center" onClick={onLater}>
            Later messages
          </Button>
        )}
      </div>
    </div>
  );
}
