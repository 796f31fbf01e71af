import type { CardOf } from "@/lib/after-sales/chat/messages";
import { Choice } from "../choice";
import { Icon } from "../icon";
import { useLabels } from "../labels";
import { type Asking, Question, SkipRow } from "./question";

export function MethodPicker({ card, asking }: { card: CardOf<"methods">; asking: Asking }) {
  return (
    <Question label={useLabels().methods} asking={asking}>
      {card.methods.map(({ id, label }) => (
        <Choice
          key={id}
          className="row order"
          onChoose={() => asking.say({ type: "method", card: asking.card, method_id: id })}
        >
          <strong className="grow">{label}</strong>
          <Icon name="next" />
        </Choice>
      ))}
      <SkipRow asking={asking} />
    </Question>
  );
}
