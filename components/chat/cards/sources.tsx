import type { Source } from "@/lib/after-sales/chat/messages";
import { useLabels } from "../labels";

export function Sources({ sources = [] }: { sources?: Source[] }) {
  const labels = useLabels();
  if (sources.length === 0) return null;
  const names = sources.map((source) => (source.kind === "article" ? source.title : labels.orderSystem));
  return (
    <p className="sources small muted">
      {labels.source} {names.join(" · ")}
    </p>
  );
}
