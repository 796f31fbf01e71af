import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { giveAnswer } from "@/app/(console)/policy/actions";
import type { ProposalAnswer } from "@/lib/services/two-people/answer";
import type { ProposalView } from "@/lib/services/two-people/view";
import { useAction } from "../live/use-action";
import { DeliberateButton } from "../ui/deliberate-button";
import { FormDialog } from "../ui/form-dialog";
import { ReasonField } from "../ui/reason-field";

type Props = {
  proposal: ProposalView;
  /** The words of the dialog that confirms. */
  confirming: { title: string; description: string; submit: string; destructive?: boolean };
  onAnswered?(answer: ProposalAnswer["answer"]): void;
  /** What is being confirmed, for that dialog. */
  children: ReactNode;
};

const QUEUED = "Confirmed. No worker has answered yet, but it is saved and need not be confirmed again.";

/** Give it the proposal's id as its key, so that a dialog opened about one never answers the next. */
export function AnswerButtons({
  proposal: { id, may, proposedBy },
  confirming,
  onAnswered,
  children,
}: Props) {
  const [open, setOpen] = useState<ProposalAnswer["answer"] | null>(null);
  const { send, busy, problem, reset } = useAction(async (answer: ProposalAnswer) => {
    const { refusal, result } = await giveAnswer(answer);
    // A proposal that is no longer open takes these buttons away, and with them any words beside them.
    if (refusal?.code === "conflict" || (refusal && !open)) toast.error(refusal.message);
    if (result?.outcome === "queued") toast(QUEUED);
    if (result) {
      setOpen(null);
      onAnswered?.(answer.answer);
    }
    return refusal;
  });
  const dialogProps = (answer: ProposalAnswer["answer"]) => ({
    busy,
    problem,
    open: open === answer,
    onOpenChange(opened: boolean) {
      if (!busy) reset();
      setOpen(opened ? answer : null);
    },
  });

  if (may.withdraw)
    return (
      <DeliberateButton busy={busy} onPress={() => send({ id, answer: "withdraw" })}>
        Withdraw the proposal
      </DeliberateButton>
    );
  if (!may.confirm) return null;
  return (
    <>
      <FormDialog
        {...dialogProps("decline")}
        trigger="Decline"
        title="Decline the proposal"
        description={`Nothing changes, and ${proposedBy} is shown why.`}
        submit="Decline"
        onSubmit={(field) => send({ id, answer: "decline", reason: field("reason") })}
      >
        <ReasonField label="Why" />
      </FormDialog>
      <FormDialog
        {...dialogProps("confirm")}
        {...confirming}
        trigger="Confirm"
        triggerProps={{ variant: "primary" }}
        onSubmit={() => send({ id, answer: "confirm" })}
      >
        {children}
      </FormDialog>
    </>
  );
}
