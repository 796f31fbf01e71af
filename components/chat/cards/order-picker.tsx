import type { CardOf, Said } from "@/lib/after-sales/chat/messages";
import { Choice } from "../choice";
import { Icon } from "../icon";
import { useLabels, useLocale } from "../labels";

type Props = { card: CardOf<"orders">; busy: boolean; say(said: Said): void };

export function OrderPicker({ card, busy, say }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
  const list = new Intl.ListFormat(locale, { style: "narrow" });
  return (
    <fieldset className="card" aria-label={labels.orders} disabled={busy} tabIndex={-1}>
      {card.orders.map(({ id, placed_at, total, titles }) => (
        <Choice key={id} className="row order" onChoose={() => say({ type: "order", order_id: id })}>
          <span className="grow">
            <span className="pair">
              <strong>{labels.order(id)}</strong> <span className="amount">{total}</span>
            </span>{" "}
            <span className="pair small muted">
              <span className="one-line">{list.format(titles)}</span>{" "}
              <span className="amount">{day.format(new Date(placed_at))}</span>
            </span>
          </span>
          <Icon name="next" />
        </Choice>
      ))}
    </fieldset>
  );
}
