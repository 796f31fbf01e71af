import type { ReactNode } from "react";
import type { ChatMessage } from "@/lib/services/chat/view";
import { useLabels } from "./labels";

type Props = { author: ChatMessage["author"]; text: string; children?: ReactNode };

export function Bubble({ author, text, children }: Props) {
  const labels = useLabels();
  return (
    <div className="message" data-author={author}>
      <span className="unseen">{labels.authors[author]}</span>
      <p className="bubble" dir="auto">
        {text}
      </p>
      {children}
    </div>
  );
}
