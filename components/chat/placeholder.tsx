import { useLabels } from "./labels";

type Props = { state: "loading" | "shop-unreachable"; onRetry(): void };

/** What stands where there is no conversation to show. */
export function Placeholder({ state, onRetry }: Props) {
  const labels = useLabels();
  return (
    <div className="placeholder" role="status">
      {state === "loading" && <p className="muted late">{labels.loading}</p>}
      {state === "shop-unreachable" && (
        <>
          <h2>{labels.unreachable}</h2>
          <p className="muted">{labels.unreachableDetail}</p>
          <button type="button" className="button" onClick={onRetry}>
            {labels.tryAgain}
          </button>
        </>
      )}
    </div>
  );
}
