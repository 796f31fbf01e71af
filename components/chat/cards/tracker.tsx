import type { Tracker } from "@/lib/after-sales/chat/tracker";
import { Icon } from "../icon";
import { useLabels } from "../labels";

export function TrackerCard({ tracker: { tone, headline, detail, stages } }: { tracker: Tracker }) {
  const labels = useLabels();
  return (
    <article className="card section tracker" data-tone={tone} aria-label={labels.tracker}>
      <div role="status">
        <h3>{headline}</h3>
        <p className="muted">{detail}</p>
      </div>
      <ol className="stages small" aria-live="off">
        {stages.map(({ label, state }) => (
          <li key={label} data-state={state} aria-current={state === "current" ? "step" : undefined}>
            <span className="marker">
              {state === "done" && <Icon name="check" />}
              {state === "stopped" && <Icon name="close" />}
            </span>
            {label}
            <span className="unseen">: {labels.stageStates[state]}</span>
          </li>
        ))}
      </ol>
    </article>
  );
}
