import { useEffect } from "react";
import type { Said } from "@/lib/after-sales/chat/messages";
import { inWords, keyOf } from "@/lib/after-sales/chat/own-message";
import type { ChatView } from "@/lib/services/chat/view";
import { Bubble } from "./bubble";
import { MessageCard } from "./cards/message-card";
import { Choice } from "./choice";
import { useLabels, useLocale } from "./labels";
import type { Outgoing } from "./use-outbox";
import { useScrollToLatest } from "./use-scroll-to-latest";

type Props = { view: ChatView; outbox: Outgoing[]; send(said: Said, key?: string): void };

export function Transcript({ view, outbox, send }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const scroller = useScrollToLatest(outbox.at(-1)?.key);
  const busy = view.answering || outbox.some(({ failed }) => !failed);

  /** The button that was pressed is about to go, and the keyboard's place with it. */
  function choose(said: Said, key?: string) {
    scroller.current?.focus();
    send(said, key);
  }

  // From there the focus moves on to the next card. It is never taken from the composer or the shop's page.
  useEffect(() => {
    const parked = document.hasFocus() && document.activeElement === scroller.current;
    if (busy || view.open_card === null || !parked) return;
    scroller.current?.querySelector<HTMLElement>("fieldset:enabled")?.focus({ preventScroll: true });
  }, [busy, view.open_card, scroller]);

  // One list, so that a message keeps its element when it arrives, and is not read aloud again.
  const bubbles = [
    ...view.messages.map((message) => (
      <Bubble key={message.key} author={message.author} text={message.text}>
        <MessageCard message={message} view={view} busy={busy} say={choose} />
      </Bubble>
    )),
    ...outbox.map(({ key, said, failed }) => (
      <Bubble key={keyOf(said, key)} author="customer" text={inWords(said, locale)}>
        {failed && (
          <p className="small problem">
            {labels.notSent}{" "}
            <Choice className="link" onChoose={() => choose(said, key)}>
              {labels.tryAgain}
            </Choice>
          </p>
        )}
      </Bubble>
    )),
  ];

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls has to be within the keyboard's reach.
    <div className="transcript" ref={scroller} role="log" aria-label={labels.conversation} tabIndex={0}>
      <div className="thread">
        <div className="greeting">
          <h2>{labels.greeting(view.customer_name)}</h2>
          <p className="muted">{labels.introduction}</p>
        </div>
        {bubbles}
        {view.apology && !busy && <Bubble author="assistant" text={view.apology} />}
        {busy && (
          <div className="typing" role="img" aria-label={labels.typing}>
            <i />
            <i />
            <i />
          </div>
        )}
        {!busy && view.open_card === null && (
          <Choice className="button suggestion" onChoose={() => choose({ type: "start" })}>
            {Object.keys(view.trackers).length > 0 ? labels.startAgain : labels.start}
          </Choice>
        )}
      </div>
    </div>
  );
}
