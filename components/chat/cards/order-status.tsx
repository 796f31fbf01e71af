import type { CardOf } from "@/lib/after-sales/chat/messages";
import { Day } from "../day";
import { useLabels } from "../labels";
import { Rows } from "./rows";

export function OrderStatus({ card }: { card: CardOf<"status"> }) {
  const labels = useLabels();
  const dates = card.dates.map(({ label, at }) => ({ label, value: <Day at={at} /> }));
  return (
    <article className="card parts" aria-label={labels.order(card.order_id)}>
      <div className="section">
        <div className="pair">
          <h3>{labels.order(card.order_id)}</h3>
          <span className="badge small">{card.stage}</span>
        </div>
        <Rows rows={[...dates, ...card.rows]} kind="facts" />
      </div>
      {card.parcels.map(({ label, status, url }) => (
        <div key={label} className="row parcel">
          <span className="grow stack">
            <strong>{label}</strong> <span className="small muted">{status}</span>
          </span>
          {url && (
            <a className="link" href={url} target="_blank" rel="noopener noreferrer">
              {labels.track}
              <span className="unseen"> {label}</span>
            </a>
          )}
        </div>
      ))}
    </article>
  );
}
