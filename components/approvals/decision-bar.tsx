import { useRef, useState } from "react";
import { decide } from "@/app/(console)/actions";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import type { Decision } from "@/lib/services/approvals/decide";
import { useAction } from "../live/use-action";
import { Amount } from "../ui/amount";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { KeyHint } from "../ui/key-hint";
import { useShortcut } from "../ui/keyboard";
import { Outcome } from "./outcome";
import { RejectForm } from "./reject-form";

export function DecisionBar({ card, openNext }: { card: ApprovalCard; openNext?: () => void }) {
  const { send, busy, problem } = useAction(decide);
  const [acted, setActed] = useState(false);
  const yoursToDecide =
    card.status === "PENDING" &&
    card.mayDecide &&
    !card.startedByYou &&
    !card.decisions.some(({ yours }) => yours);

  function give(verdict: Decision["verdict"]) {
    setActed(true);
    send({ approvalId: card.id, argumentHash: card.argumentHash, verdict });
  }

  return (
    <div className="sticky bottom-0 border-t bg-surface">
      <div className="mx-auto max-w-4xl px-4 py-3 md:px-8">
        <Problem className="mb-2">{problem}</Problem>
        {yoursToDecide && <Choice card={card} busy={busy} give={give} />}
        <div role="status">
          {!yoursToDecide && <Outcome card={card} openNext={openNext} takeFocus={acted} />}
        </div>
      </div>
    </div>
  );
}

type ChoiceProps = { card: ApprovalCard; busy: boolean; give(verdict: Decision["verdict"]): void };

function Choice({ card, busy, give }: ChoiceProps) {
  const [mode, setMode] = useState<"choosing" | "rejecting" | "cancelled">("choosing");
  const approve = useRef<HTMLButtonElement>(null);
  // No single key moves money: this one only goes to the button, and Enter presses it.
  useShortcut("a", () => approve.current?.focus());
  useShortcut("r", () => setMode("rejecting"));

  if (mode === "rejecting") {
    return (
      <RejectForm
        longest={card.longestReason}
        busy={busy}
        onReject={(reason) => give({ kind: "reject", reason })}
        onCancel={() => setMode("cancelled")}
      />
    );
  }
  return (
    <div className="flex justify-end gap-2">
      <DeliberateButton
        busy={busy}
        aria-keyshortcuts="R"
        autoFocus={mode === "cancelled"}
        onPress={() => setMode("rejecting")}
      >
        Reject
        <KeyHint className="text-muted">R</KeyHint>
      </DeliberateButton>
      <DeliberateButton
        ref={approve}
        variant="primary"
        busy={busy}
        aria-keyshortcuts="A"
        className="group max-md:flex-1"
        onPress={() => give({ kind: "approve" })}
      >
        <span>Approve {card.money && <Amount money={card.money} />}</span>
        <KeyHint>
          <span className="group-focus-visible:hidden">A</span>
          <span className="hidden group-focus-visible:inline">Enter</span>
        </KeyHint>
      </DeliberateButton>
    </div>
  );
}
