import { Lock } from "lucide-react";
import type { ChatMessage } from "@/lib/services/chat/view";
import type { ConversationDetail, Entry } from "@/lib/services/conversations/detail";
import { MessageCard } from "../chat/cards/message-card";
import { Sources } from "../chat/cards/sources";
import { Markdown } from "../chat/markdown";
import { classes } from "../ui/classes";
import { TextLink } from "../ui/link";
import { Ago } from "../ui/time";
import { CustomerPhoto } from "./customer-photo";
import { noticeText } from "./words";

type Props = { entry: Entry; conversation: ConversationDetail };

export function EntryView({ entry, conversation }: Props) {
  switch (entry.kind) {
    case "notice":
      return (
        <p className="text-center text-muted text-xs">
          {noticeText(entry.notice)} · <Ago at={entry.at} />
        </p>
      );
    case "note":
      return (
        <div className="rounded-lg bg-waiting-soft px-3 py-2">
          <p className="mb-0.5 text-waiting text-xs">
            <Lock className="mr-1 inline size-3! align-[-1px]" />
            Internal note · {entry.name} · <Ago at={entry.at} />
          </p>
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            {entry.text}
          </p>
        </div>
      );
    case "message":
      return <Message message={entry.message} conversation={conversation} />;
  }
}

/** A customer's own words stay plain text. Cards are the customer's to answer, so here they are only shown. */
function Message({ message, conversation }: { message: ChatMessage; conversation: ConversationDetail }) {
  const { author, name, text, card, sources, sequence, has_photo } = message;
  const theirs = author === "customer";
  return (
    <div className={classes("flex flex-col gap-1", theirs ? "items-start" : "items-end")}>
      <p className="wrap-anywhere text-muted text-xs">
        {theirs ? conversation.customer : (name ?? "Assistant")} · <Ago at={message.at} />
      </p>
      {has_photo && <CustomerPhoto conversation={conversation.id} sequence={sequence} />}
      {text && !has_photo && (
        <div
          dir="auto"
          className={classes(
            "wrap-anywhere max-w-[88%] rounded-xl px-3 py-2",
            theirs && "whitespace-pre-wrap bg-hover",
            author === "staff" && "bg-accent-soft",
            author === "assistant" && "border",
          )}
        >
          {theirs ? text : <Markdown text={text} />}
        </div>
      )}
      <Sources sources={sources} />
      <div className="grid w-full max-w-sm gap-2 empty:hidden">
        <MessageCard card={card} trackers={conversation.trackers} />
      </div>
      {card?.type === "tracker" && (
        <TextLink href={`/runs/${card.run_id}`} className="text-xs">
          View the run
        </TextLink>
      )}
    </div>
  );
}
