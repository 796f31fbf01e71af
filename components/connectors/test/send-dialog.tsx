import { runTest } from "@/app/(console)/connectors/actions";
import type { Trial } from "@/lib/services/connectors/trials";
import type { Attempt, TrialResult } from "@/lib/services/connectors/try-out";
import { Raw } from "../../ui/copy";
import { Tick } from "../../ui/field";
import { FormDialog } from "../../ui/form-dialog";
import { useDialogAction } from "../use-dialog-action";

type Props = {
  title: string;
  trial: Trial;
  /** The very one that was rendered. */
  attempt: Attempt;
  onResult(result: TrialResult, attempt: Attempt): void;
};

/** The only way that the test pane sends an action. */
export function SendDialog({ title, trial: { operation, movesMoney, barred }, attempt, onResult }: Props) {
  const { send, dialog } = useDialogAction(async (confirmed: Attempt) => {
    const { refusal, result } = await runTest(confirmed);
    if (result) onResult(result, confirmed);
    return refusal;
  });
  if (barred) return <p className="text-muted text-xs">{barred}</p>;

  return (
    <FormDialog
      {...dialog}
      trigger="Send it for real…"
      title={`Send ${operation} to ${title}?`}
      description="It passes no approval and no ledger, and nothing here takes it back. That you sent it is recorded."
      submit="Send it"
      destructive
      onSubmit={() => send({ ...attempt, confirmed: true })}
    >
      <Raw label="Arguments" value={attempt.args} />
      <Tick required>
        {movesMoney
          ? "This is a staging system, and no real money will move"
          : "The provider will really do this"}
      </Tick>
    </FormDialog>
  );
}
