import { useState } from "react";
import type { CardOf } from "@/lib/after-sales/chat/messages";
import { useLabels } from "../labels";
import { Actions, type Asking, Question, Select } from "./question";

export function VariantPicker({ card, asking }: { card: CardOf<"variants">; asking: Asking }) {
  const labels = useLabels();
  const [chosen, setChosen] = useState(() => card.units.map(({ selected }) => selected ?? ""));
  const submit = () => asking.say({ type: "variants", card: asking.card, new_item_ids: chosen });
  return (
    <Question label={labels.variants} asking={asking} onSubmit={submit}>
      <div className="section">
        {card.units.map(({ title, variant, options }, index) => (
          <Select
            // biome-ignore lint/suspicious/noArrayIndexKey: a card's units never change, and two can be alike.
            key={index}
            required
            label={labels.insteadOf(variant ? `${title} · ${variant}` : title)}
            prompt={labels.chooseOption}
            options={options}
            value={chosen[index] ?? ""}
            onChange={(id) => setChosen((all) => all.with(index, id))}
          />
        ))}
        <Actions submit={labels.next} others={["skip"]} asking={asking} />
      </div>
    </Question>
  );
}
