import type { CardOf } from "@/lib/after-sales/chat/messages";
import { CHOICES } from "@/lib/after-sales/wording/choices";
import { Choice } from "../choice";
import { useLabels, useLocale } from "../labels";
import type { Asking } from "./question";

export function Choices({ card, asking }: { card: CardOf<"choices">; asking: Asking }) {
  const { topics } = CHOICES[useLocale()];
  return (
    <fieldset className="choices" aria-label={useLabels().choices} disabled={asking.busy} tabIndex={-1}>
      {card.wishes.map(({ topic }) => (
        <Choice
          key={topic}
          className="button suggestion"
          onChoose={() => asking.say({ type: "topic", card: asking.card, topic })}
        >
          {topics[topic]}
        </Choice>
      ))}
    </fieldset>
  );
}
