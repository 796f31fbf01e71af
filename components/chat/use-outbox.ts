import { useRef, useState } from "react";
import { v4 as randomId } from "uuid";
import type { Said } from "@/lib/after-sales/chat/messages";
import { keyOf } from "@/lib/after-sales/chat/own-message";
import type { ChatMessage } from "@/lib/services/chat/view";
import type { ChatClient } from "./client";

export type Outgoing = { key: string; said: Said; failed: boolean; why?: string };

/** What the customer has said and the server's view does not show yet. */
export function useOutbox(client: ChatClient, messages: ChatMessage[], onDelivered: () => void) {
  const [entries, setEntries] = useState<Outgoing[]>([]);
  const queue = useRef(Promise.resolve());

  const arrived = new Set(messages.map(({ key }) => key));
  const outbox = entries.filter(({ key, said }) => !arrived.has(keyOf(said, key)));
  if (outbox.length < entries.length) setEntries(outbox);

  /** Sending again under the same key cannot say it twice. */
  function send(said: Said, key: string = randomId()) {
    // Typed words wait to be retried. A click that failed is overruled by whatever comes next.
    const stays = (entry: Outgoing) => entry.key !== key && (!entry.failed || entry.said.type === "text");
    setEntries((all) => [...all.filter(stays), { key, said, failed: false }]);

    // One at a time, so that messages arrive in the order in which they were written.
    queue.current = queue.current.then(async () => {
      const answer = await client.say({ key, said });
      // Another click, perhaps in another tab, answered the card first.
      const settled = !answer.ok && answer.status === 409;
      if (settled) setEntries((all) => all.filter((entry) => entry.key !== key));
      if (!answer.ok && !settled) {
        setEntries((all) =>
          all.map((entry) => (entry.key === key ? { ...entry, failed: true, why: answer.why } : entry)),
        );
      } else onDelivered();
    });
  }

  return { outbox, send };
}
