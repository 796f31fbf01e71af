import { useState } from "react";
import type { CardOf } from "@/lib/after-sales/chat/messages";
import { givesWord } from "@/lib/after-sales/chat/own-message";
import { useLabels } from "../labels";
import { Actions, type Asking, Question } from "./question";
import { Rows } from "./rows";

type Props = { card: CardOf<"confirm">; asking?: Asking; lapsed?: boolean };

export function Confirmation({ card, asking, lapsed }: Props) {
  const labels = useLabels();
  const [typed, setTyped] = useState("");
  const [tried, setTried] = useState(false);
  const isWordWrong = !givesWord(card.word, typed);

  const terms = (
    <>
      <div className="section">
        <div className="pair">
          <h3>{card.title}</h3>
          {!asking && lapsed && <span className="badge small">{labels.lapsed}</span>}
        </div>
        <Rows rows={card.rows} kind="facts" />
      </div>
      {card.total && (
        <div className="section">
          <Rows rows={card.working} kind="working" />
          <p className="pair total">
            {card.total.label} <span className="amount">{card.total.value}</span>
          </p>
        </div>
      )}
    </>
  );
  if (!asking) return <div className="card parts">{terms}</div>;

  const submit = () => {
    setTried(true);
    if (!isWordWrong) asking.say({ type: "confirm", card: asking.card, word: typed.trim() || undefined });
  };
  return (
    <Question label={card.title} asking={asking} onSubmit={submit}>
      {terms}
      <div className="section">
        <p className="small muted">{card.note}</p>
        {card.word && (
          <label className="field">
            <span className="small">{labels.typeWord(card.word)}</span>
            <input
              autoComplete="off"
              aria-invalid={tried && isWordWrong}
              value={typed}
              onChange={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
        )}
        {card.word && tried && isWordWrong && (
          <p className="small problem" role="alert">
            {labels.wrongWord(card.word)}
          </p>
        )}
        <Actions submit={labels.confirm} others={["dismiss"]} asking={asking} />
      </div>
    </Question>
  );
}
