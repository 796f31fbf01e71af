import { LoaderCircle } from "lucide-react";
import { TONES } from "../ui/badge";
import { ViewLink } from "../ui/link";
import { APPROVAL_STATUS } from "../ui/status";
import { useView } from "../ui/use-view";
import { type SentDecision, stands, useSentDecisions } from "./sent-decisions";

const WORDS = {
  approve: { sending: "Approving", taken: "Approved by you", look: APPROVAL_STATUS.APPROVED },
  reject: { sending: "Rejecting", taken: "Rejected by you", look: APPROVAL_STATUS.REJECTED },
};

/** Says what became of the card that was here a moment ago, and leads back to it. */
export function LastDecision() {
  const last = useSentDecisions().at(-1);
  return (
    <div role="status" aria-label="Your last decision" className="shrink-0">
      {last && stands(last) && <Line {...last} />}
    </div>
  );
}

function Line({ decision, subject, state }: SentDecision) {
  const { addressWith } = useView();
  const { sending, taken, look } = WORDS[decision.verdict.kind];
  return (
    <p className="flex h-8 items-center gap-2 border-b bg-canvas px-4 text-xs md:px-8">
      {state === "taken" ? (
        <look.icon className={TONES[look.tone].text} />
      ) : (
        <LoaderCircle className="text-muted motion-safe:animate-spin" />
      )}
      <span className="shrink-0 font-medium">{state === "taken" ? taken : sending}: </span>
      <ViewLink
        href={addressWith({ id: decision.approvalId })}
        className="truncate rounded-xs py-1 text-muted tabular-nums underline decoration-line-strong underline-offset-2 hover:text-ink"
      >
        {subject}
      </ViewLink>
    </p>
  );
}
