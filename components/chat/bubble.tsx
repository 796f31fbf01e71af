import type { ReactNode } from "react";
import type { ChatMessage } from "@/lib/services/chat/view";
import { useLabels } from "./labels";
import { Markdown } from "./markdown";

type Props = Pick<ChatMessage, "author" | "name" | "text"> & { children?: ReactNode };

/** A customer's own words stay plain text. */
export function Bubble({ author, name, text, children }: Props) {
  const labels = useLabels();
  if (author === "system") return <p className="notice small muted">{text}</p>;
  return (
    <div className="message" data-author={author}>
      {author === "staff" ? (
        <span className="author small muted">{name}</span>
      ) : (
        <span className="unseen">{labels.authors[author]}</span>
      )}
      {text && (
        <div className="bubble" dir="auto">
          {author === "customer" ? text : <Markdown text={text} />}
        </div>
      )}
      {children}
    </div>
  );
}
