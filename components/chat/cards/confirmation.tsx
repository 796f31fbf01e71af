import type { CardOf, Said } from "@/lib/after-sales/chat/messages";
import { Choice } from "../choice";
import { useLabels } from "../labels";

type Props = {
  card: CardOf<"confirm">;
  /** Null once the card has been answered or replaced. */
  proposal: number | null;
  busy: boolean;
  say(said: Said): void;
};

export function Confirmation({ card, proposal, busy, say }: Props) {
  const labels = useLabels();
  return (
    <fieldset className="card" aria-label={labels.summary} disabled={busy || proposal === null} tabIndex={-1}>
      <div className="section">
        <h3>{labels.order(card.order_id)}</h3>
        <dl className="working">
          {card.rows.map(({ label, variant, amount }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a card's rows never change, and two can be alike.
            <div key={index} className="pair">
              <dt>{variant ? `${label} · ${variant}` : label}</dt>
              <dd className="amount">{amount}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div className="section">
        <div>
          <p className="pair total">
            {labels.total} <span className="amount">{card.total}</span>
          </p>
          <p className="small muted">{labels.destination}</p>
        </div>
        {proposal !== null && (
          <div className="actions">
            <Choice className="button primary" onChoose={() => say({ type: "confirm", proposal })}>
              {labels.confirm}
            </Choice>
            <Choice className="button" onChoose={() => say({ type: "dismiss", proposal })}>
              {labels.notNow}
            </Choice>
          </div>
        )}
      </div>
    </fieldset>
  );
}
