import type { CardOf } from "@/lib/after-sales/chat/messages";
import { Choice } from "../choice";
import { Day } from "../day";
import { Icon } from "../icon";
import { useLabels, useLocale } from "../labels";
import { type Asking, Question, SkipRow } from "./question";

export function OrderPicker({ card, asking }: { card: CardOf<"orders">; asking: Asking }) {
  const labels = useLabels();
  const locale = useLocale();
  const list = new Intl.ListFormat(locale, { style: "narrow" });
  return (
    <Question label={labels.orders} asking={asking}>
      {card.orders.map(({ id, placed_at, total, titles }) => (
        <Choice
          key={id}
          className="row order"
          onChoose={() => asking.say({ type: "order", card: asking.card, order_id: id })}
        >
          <span className="grow">
            <span className="pair">
              <strong>{labels.order(id)}</strong> <span className="amount">{total}</span>
            </span>{" "}
            <span className="pair small muted">
              <span className="one-line">{list.format(titles)}</span>{" "}
              <span className="amount">
                <Day at={placed_at} />
              </span>
            </span>
          </span>
          <Icon name="next" />
        </Choice>
      ))}
      {card.wishes.length > 1 && <SkipRow asking={asking} />}
    </Question>
  );
}
