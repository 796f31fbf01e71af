import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { Section } from "../ui/section";

/** What a model or the rules made of the request. It is an opinion, and is labelled as whose. */
export function Reading({ by, summary, reason, clear }: RefundFacts["reading"]) {
  const title = by.kind === "model" ? `Summary by the model (${by.name})` : "Summary by the built-in rules";
  const caution = by.kind === "model" ? "It can be wrong, and sets no amounts" : "No model was used";
  return (
    <Section level="h3" title={title} aside={caution}>
      <div className="wrap-anywhere rounded-lg border border-line-strong border-dashed px-3.5 py-2.5">
        <p>{summary}</p>
        <p className="mt-1 text-muted text-xs">
          Reason: {reason}
          {!clear && " · Unsure what the customer wants, so check their words"}
        </p>
      </div>
    </Section>
  );
}
