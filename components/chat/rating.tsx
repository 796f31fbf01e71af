import { Choice } from "./choice";
import { useLabels } from "./labels";

export function Rating({ given, onRate }: { given: boolean; onRate(rating: "good" | "bad"): void }) {
  const labels = useLabels();
  if (given) return <p className="notice small muted">{labels.rated}</p>;
  return (
    <fieldset className="rating" aria-labelledby="rate">
      <span id="rate" className="grow">
        {labels.rate}
      </span>
      {(["good", "bad"] as const).map((rating) => (
        <Choice key={rating} className="button" onChoose={() => onRate(rating)}>
          {labels.ratings[rating]}
        </Choice>
      ))}
    </fieldset>
  );
}
