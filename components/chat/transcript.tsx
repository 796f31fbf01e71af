import { useEffect } from "react";
import type { Said } from "@/lib/after-sales/chat/messages";
import { isPicker } from "@/lib/after-sales/chat/open-cards";
import { inWords, keyOf, proposalKey } from "@/lib/after-sales/chat/own-message";
import { CHOICES } from "@/lib/after-sales/wording/choices";
import type { ChatView } from "@/lib/services/chat/view";
import { Bubble } from "./bubble";
import { MessageCard } from "./cards/message-card";
import { Sources } from "./cards/sources";
import { TrackerCard } from "./cards/tracker";
import { Choice } from "./choice";
import type { ChatClient } from "./client";
import { Earlier } from "./earlier";
import { useLabels, useLocale } from "./labels";
import { Photo } from "./photo";
import { Rating } from "./rating";
import type { Outgoing } from "./use-outbox";
import { useScrollToLatest } from "./use-scroll-to-latest";
import { useStaffTyping } from "./use-staff-typing";

type Props = {
  client: ChatClient;
  view: ChatView;
  outbox: Outgoing[];
  /** The run that a link in a mail was about. */
  linkedRun: string;
  send(said: Said, key?: string): void;
  onEarlier(before: number): Promise<void>;
  onRate(rating: "good" | "bad"): void;
};

export function Transcript({ client, view, outbox, linkedRun, send, onEarlier, onRate }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const scroller = useScrollToLatest(outbox.at(-1)?.key);
  const busy = view.answering || outbox.some(({ failed }) => !failed);
  const withPerson = view.holder === "person";
  const staffTyping = useStaffTyping(view);
  const isShown = view.messages.some(({ card }) => card?.type === "tracker" && card.run_id === linkedRun);
  const linkedTracker = isShown ? undefined : view.trackers[linkedRun];
  const latestOpen = view.open_cards.at(-1);
  // The menu would take an open picker's place, and draw the eye from a confirmation that has just come.
  const isAsking = view.messages.some(
    ({ sequence, card }, index) =>
      sequence === latestOpen && (isPicker(card) || index === view.messages.length - 1),
  );
  const keys = new Set(view.messages.map(({ key }) => key));

  /** The button that was pressed is about to go, and the keyboard's place with it. */
  function choose(said: Said, key?: string) {
    scroller.current?.focus();
    send(said, key);
  }

  // From there the focus moves on to the next card. It is never taken from the composer or the shop's page.
  useEffect(() => {
    const parked = document.hasFocus() && document.activeElement === scroller.current;
    if (busy || latestOpen === undefined || !parked) return;
    const cards = scroller.current?.querySelectorAll<HTMLElement>("fieldset:enabled") ?? [];
    [...cards].at(-1)?.focus({ preventScroll: true });
  }, [busy, latestOpen, scroller]);

  // One list, so that a message keeps its element when it arrives, and is not read aloud again.
  const bubbles = [
    ...view.messages.map((message) => (
      <Bubble
        key={message.key}
        author={message.author}
        name={message.name}
        text={message.has_photo ? "" : message.text}
      >
        {message.has_photo && <Photo client={client} sequence={message.sequence} />}
        <MessageCard
          card={message.card}
          trackers={view.trackers}
          asking={
            view.open_cards.includes(message.sequence)
              ? { card: message.sequence, busy, say: choose }
              : undefined
          }
          lapsed={!keys.has(proposalKey(message.sequence))}
        />
        <Sources sources={message.sources} />
      </Bubble>
    )),
    ...outbox.map(({ key, said, failed, why }) => (
      <Bubble key={keyOf(said, key)} author="customer" text={inWords(said, locale)}>
        {failed && (
          <p className="small problem">
            {why ?? labels.notSent}{" "}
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
          <p className="muted">{view.greeting || labels.introduction}</p>
        </div>
        <Earlier view={view} scroller={scroller} onEarlier={onEarlier} />
        {bubbles}
        {linkedTracker && <TrackerCard tracker={linkedTracker} />}
        {view.apology && !busy && <Bubble author="assistant" text={view.apology} />}
        {(withPerson ? staffTyping : busy) && (
          <div className="typing" role="img" aria-label={labels.typing}>
            <i />
            <i />
            <i />
          </div>
        )}
        {!busy && view.rating && (
          <Rating
            given={view.rating === "given"}
            onRate={(rating) => {
              scroller.current?.focus();
              onRate(rating);
            }}
          />
        )}
        {!busy && !withPerson && !isAsking && (
          <Choice className="button suggestion" onChoose={() => choose({ type: "start" })}>
            {CHOICES[locale].start}
          </Choice>
        )}
      </div>
    </div>
  );
}
