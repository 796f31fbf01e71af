import { useState } from "react";
import type { CardOf } from "@/lib/after-sales/chat/messages";
import { AMOUNT, MOST_UNITS } from "@/lib/after-sales/chat/own-message";
import { useLabels } from "../labels";
import { Actions, type Asking, Question, Select } from "./question";

export function ItemPicker({ card, asking }: { card: CardOf<"items">; asking: Asking }) {
  const labels = useLabels();
  const [units, setUnits] = useState(() => new Map(card.items.map((item) => [item.id, item.selected])));
  const [scope, setScope] = useState<string>(card.scopes[0] ?? "items");
  const [typedAmount, setAmount] = useState(card.amount);
  const [reasonId, setReasonId] = useState<string>(card.reason ?? "");
  const [methodId, setMethodId] = useState(card.methods[0]?.id ?? "");
  const [tried, setTried] = useState(false);

  const unitsOf = (id: string) => units.get(id) ?? 0;
  const itemIds = card.items.flatMap(({ id }) => Array<string>(unitsOf(id)).fill(id));
  const reason = card.reasons.find(({ id }) => id === reasonId)?.id;
  const amount = typedAmount.normalize("NFKC").trim();
  const problem =
    (scope === "items" && itemIds.length === 0 && labels.itemMissing) ||
    (scope === "amount" && !AMOUNT.test(amount) && labels.amountMissing) ||
    (card.reasons.length > 0 && !reason && labels.reasonMissing);

  function submit() {
    setTried(true);
    if (problem) return;
    const click = { card: asking.card, method_id: methodId || undefined };
    if (scope === "amount" && reason) asking.say({ ...click, type: "amount", amount, reason });
    else if (scope === "shipping" && reason) asking.say({ ...click, type: "shipping", reason });
    else asking.say({ ...click, type: "items", item_ids: itemIds, reason });
  }

  return (
    <Question label={labels.items} asking={asking} onSubmit={submit}>
      {card.scopes.length > 1 && (
        <div className="section">
          <Select
            label={labels.scope}
            options={card.scopes.map((id) => ({ id, label: labels.scopes[id] }))}
            value={scope}
            onChange={setScope}
          />
          {scope === "amount" && (
            <label className="field">
              <span className="small muted">{labels.amountIn(card.currency)}</span>
              <input
                inputMode="decimal"
                value={typedAmount}
                onChange={(event) => setAmount(event.currentTarget.value)}
              />
            </label>
          )}
        </div>
      )}
      {scope === "items" &&
        card.items.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            units={unitsOf(item.id)}
            most={Math.min(item.available, MOST_UNITS - itemIds.length + unitsOf(item.id))}
            onChange={(count) => setUnits((all) => new Map(all).set(item.id, count))}
          />
        ))}
      <div className="section">
        {card.reasons.length > 0 && (
          <Select
            label={labels.reason}
            prompt={labels.chooseReason}
            options={card.reasons}
            value={reasonId}
            onChange={setReasonId}
          />
        )}
        {card.methods.length > 1 && (
          <Select label={labels.refundTo} options={card.methods} value={methodId} onChange={setMethodId} />
        )}
        {tried && problem && (
          <p className="small problem" role="alert">
            {problem}
          </p>
        )}
        <Actions submit={labels.next} others={["other_order", "skip"]} asking={asking} />
      </div>
    </Question>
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
