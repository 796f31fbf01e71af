import type { OpeningHours } from "@/lib/services/chat/opening-hours";
import { useLabels } from "./labels";

export function TeamHours({ hours, away }: OpeningHours) {
  const labels = useLabels();
  if (hours.length === 0) return null;
  return (
    <div className="hours small">
      {away && <p>{away}</p>}
      <p className="muted">
        {labels.hours} {hours.join(" · ")}
      </p>
    </div>
  );
}
