import { useState } from "react";
import type { Address } from "@/lib/after-sales/account";
import type { CardOf } from "@/lib/after-sales/chat/messages";
import { Choice } from "../choice";
import { Icon } from "../icon";
import { useLabels } from "../labels";
import { Actions, type Asking, Question, SkipRow } from "./question";

const PARTS = [
  { name: "line1", autoComplete: "address-line1", required: true },
  { name: "line2", autoComplete: "address-line2", required: false },
  { name: "city", autoComplete: "address-level2", required: true },
  { name: "region", autoComplete: "address-level1", required: false },
  { name: "postal_code", autoComplete: "postal-code", required: false },
  { name: "country", autoComplete: "off", required: true },
] as const;

export function AddressPicker({ card, asking }: { card: CardOf<"address">; asking: Asking }) {
  const labels = useLabels();
  const [isTyping, setTyping] = useState(card.saved.length === 0);
  const choose = (address: Address) => asking.say({ type: "address", card: asking.card, address });
  const submit = (fields: FormData) => choose(Object.fromEntries(fields) as Address);
  return (
    <Question label={labels.addresses} asking={asking} onSubmit={submit}>
      {card.saved.map(({ label, text, address }) => (
        <Choice key={text} className="row order" onChoose={() => choose(address)}>
          <span className="grow stack">
            <strong>{label}</strong> <span className="small muted">{text}</span>
          </span>
          <Icon name="next" />
        </Choice>
      ))}
      <button
        type="button"
        className="row order"
        aria-expanded={isTyping}
        onClick={() => setTyping(!isTyping)}
      >
        <strong className="grow">{labels.newAddress}</strong>
        <Icon name="next" />
      </button>
      {isTyping ? (
        <div className="section address">
          {PARTS.map((part) => (
            <label key={part.name} className="field">
              <span className="small muted">{labels.addressParts[part.name]}</span>
              <input
                {...part}
                maxLength={200}
                pattern={part.required ? ".*\\S.*" : undefined}
                defaultValue={part.name === "country" ? card.country : ""}
              />
            </label>
          ))}
          <Actions submit={labels.next} others={["skip"]} asking={asking} />
        </div>
      ) : (
        <SkipRow asking={asking} />
      )}
    </Question>
  );
}
