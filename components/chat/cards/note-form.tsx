import { useState } from "react";
import type { CardOf } from "@/lib/after-sales/chat/messages";
import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import { useLabels } from "../labels";
import { Actions, type Asking, Question } from "./question";

export function NoteForm({ card, asking }: { card: CardOf<"note">; asking: Asking }) {
  const labels = useLabels();
  const [text, setText] = useState(card.text);
  const submit = () => text.trim() && asking.say({ type: "note", card: asking.card, text });
  return (
    <Question label={labels.sendNote} asking={asking} onSubmit={submit}>
      <div className="section">
        <label className="field">
          <span className="small muted">{labels.note}</span>
          <textarea
            required
            rows={3}
            maxLength={LONGEST_MESSAGE}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <Actions submit={labels.sendNote} others={["skip"]} asking={asking} />
      </div>
    </Question>
  );
}
