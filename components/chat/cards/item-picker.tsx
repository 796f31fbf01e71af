import { useState } from "react";
import type { CardOf, Said } from "@/lib/after-sales/chat/messages";
import { MOST_UNITS } from "@/lib/after-sales/chat/own-message";
import { Choice } from "../choice";
import { useLabels } from "../labels";

type Props = { card: CardOf<"items">; busy: boolean; say(said: Said): void };

export function ItemPicker({ card, busy, say }: Props) {
  const labels = useLabels();
  const [units, setUnits] = useState(() => new Map(card.items.map((item) => [item.id, item.selected])));
  const [reasonId, setReasonId] = useState<string>(card.reason ?? "");
  const [tried, setTried] = useState(false);

  const unitsOf = (id: string) => units.get(id) ?? 0;
  const itemIds = card.items.flatMap(({ id }) => Array<string>(unitsOf(id)).fill(id));
  const reason = card.reasons.find(({ id }) => id === reasonId)?.id;

  function review() {
    setTried(true);
    if (reason && itemIds.length > 0)
      say({ type: "items", order_id: card.order_id, item_ids: itemIds, reason });
  }

  return (
    <fieldset className="card" aria-label={labels.items} disabled={busy} tabIndex={-1}>
      {card.items.map((item) => (
        <ItemRow
          key={item.id}
          item={item}
          units={unitsOf(item.id)}
          most={Math.min(item.available, MOST_UNITS - itemIds.length + unitsOf(item.id))}
          onChange={(count) => setUnits((all) => new Map(all).set(item.id, count))}
        />
      ))}
      <div className="section">
        <label className="field">
          <span className="small muted">{labels.reason}</span>
          <select value={reasonId} onChange={(event) => setReasonId(event.currentTarget.value)}>
            <option value="" disabled>
              {labels.chooseReason}
            </option>
            {card.reasons.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {tried && (itemIds.length === 0 || !reason) && (
          <p className="small problem" role="alert">
            {itemIds.length === 0 ? labels.itemMissing : labels.reasonMissing}
          </p>
        )}
        <div className="actions">
          <Choice className="button primary" onChoose={review}>
            {labels.review}
          </Choice>
          <Choice className="button" onChoose={() => say({ type: "start" })}>
            {labels.otherOrder}
          </Choice>
        </div>
      </div>
    </fieldset>
  );
}

type RowProps = {
  item: CardOf<"items">["items"][number];
  units: number;
  most: number;
  onChange(units: number): void;
};

function ItemRow({ item, units, most, onChange }: RowProps) {
  const labels = useLabels();
  const details = [item.variant, item.available === 0 ? labels.nothingLeft : item.unit_price];
  const counts = Array.from({ length: most }, (_, index) => index + 1);
  return (
    <div className="row item">
      <label className="grow">
        <input
          type="checkbox"
          checked={units > 0}
          disabled={most === 0}
          onChange={(event) => onChange(event.currentTarget.checked ? 1 : 0)}
        />
        <span className="grow">
          <strong>{item.title}</strong>{" "}
          <span className="small muted">{details.filter(Boolean).join(" · ")}</span>
        </span>
      </label>
      {units > 0 && item.available > 1 && (
        <select
          aria-label={labels.quantityOf(item.title)}
          value={units}
          onChange={(event) => onChange(Number(event.currentTarget.value))}
        >
          {counts.map((count) => (
            <option key={count} value={count}>
              {labels.unitsOf(count, item.available)}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
