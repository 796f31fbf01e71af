import { Search } from "lucide-react";
import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import { useInstruction } from "../live/use-instruction";
import { runLook } from "../runs/run-look";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Status } from "../ui/status";
import { LinkDialog } from "./link-dialog";
import { NotSentDialog } from "./not-sent-dialog";

/** There is no Retry here on purpose: to send it again blindly is how a customer is paid twice. */
export function SettleBar({ outcome }: { outcome: OutcomeDetail }) {
  const instructing = useInstruction(outcome.run.id);
  const { give, busy, problem, dialog } = instructing;
  const { may, key, status } = outcome;
  const unknown = status === "UNKNOWN";

  return (
    <div className="sticky bottom-0 border-t bg-surface">
      <div className="mx-auto max-w-4xl px-4 py-3 md:px-8">
        {/* A refusal outlives a dialog that the outcome's new state has taken away. */}
        {!(dialog && unknown) && <Problem className="mb-2">{problem}</Problem>}
        <div className="flex min-h-10 flex-wrap items-center justify-end gap-2 max-sm:*:grow md:min-h-9">
          {!unknown && (
            <p className="mr-auto flex items-center gap-1.5 text-muted">
              The run: <Status look={runLook(outcome.run)} />
            </p>
          )}
          {unknown && !may.declare && <p className="mr-auto text-muted">A lead can settle this by hand.</p>}
          {may.declare && (dialog === "not_sent" || outcome.proposal?.status !== "OPEN") && (
            <NotSentDialog outcome={outcome} instructing={instructing} />
          )}
          {may.link && <LinkDialog outcome={outcome} instructing={instructing} />}
          {may.look && (
            <DeliberateButton variant="primary" busy={busy} onPress={() => give({ kind: "look_again", key })}>
              <Search />
              Look again
            </DeliberateButton>
          )}
        </div>
      </div>
    </div>
  );
}
