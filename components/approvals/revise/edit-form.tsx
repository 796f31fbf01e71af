import { useId, useState } from "react";
import { edit as sendEdit } from "@/app/(console)/approvals/revise-actions";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import { useAnswer } from "../../live/use-answer";
import { withParams } from "../../ui/address";
import { Amount } from "../../ui/amount";
import { DeliberateButton } from "../../ui/deliberate-button";
import { Input, Problem } from "../../ui/field";
import { KeyHint } from "../../ui/key-hint";
import { Labelled } from "../../ui/labelled";
import { describeRequest } from "../describe";
import { noteTaken } from "../sent-decisions";
import { draftOf, type Editing, readDraft } from "./draft";
import { PreviewLine, useEditPreview } from "./edit-preview";
import { formKeys, tooLong } from "./form-keys";
import { ItemPicker } from "./item-picker";
import { Unavailable } from "./unavailable";

type Props = { card: ApprovalCard; onClose(): void; onEdited?(approved: boolean): void };

export function EditForm(props: Props) {
  const { editing } = props.card.revision;
  if (editing.kind === "closed") return <Unavailable onClose={props.onClose}>{editing.why}</Unavailable>;
  return <OpenForm {...props} editing={editing} />;
}

function OpenForm({ card, editing, onClose, onEdited }: Props & { editing: Editing }) {
  const id = useId();
  const [draft, setDraft] = useState(() => draftOf(editing));
  const [note, setNote] = useState("");
  const { edit, problem: unreadable } = readDraft(draft, editing.currency);
  const { shown, current, refusal } = useEditPreview(card.id, edit);
  const noteProblem = tooLong(note, editing.longestNote);

  const { send, busy, problem } = useAnswer(sendEdit, ({ nextId, money, isApproved }, { editedHash }) => {
    if (nextId && isApproved) {
      const approval = {
        approvalId: nextId,
        argumentHash: editedHash,
        verdict: { kind: "approve" as const },
      };
      noteTaken(approval, describeRequest({ ...card, money }));
    }
    // By now its editor may have gone on to another card, and must not be pulled back.
    const params = Object.fromEntries(new URLSearchParams(window.location.search));
    if (params.id !== card.id) return;
    if (nextId)
      window.history.replaceState(null, "", withParams(window.location.pathname, { ...params, id: nextId }));
    onEdited?.(isApproved);
  });

  const isReady = current !== undefined && !current.isUnchanged && !noteProblem && !busy;
  const mayApprove = shown?.obstacle === null;

  function submit(approve: boolean) {
    if (!isReady) return;
    const seen = { approvalId: card.id, argumentHash: card.argumentHash, editedHash: current.editedHash };
    send({ ...seen, edit: { ...edit, note: note.trim() || undefined }, approve });
  }

  return (
    <form aria-label="Edit the refund" onKeyDown={formKeys(onClose, () => submit(mayApprove))}>
      <div className="grid gap-x-8 gap-y-3 sm:grid-cols-2">
        <div className="space-y-2">
          <Labelled id={`${id}-amount`} label="Amount" note={editing.currency}>
            {(control) => (
              <Input
                {...control}
                autoFocus
                inputMode="decimal"
                autoComplete="off"
                className="tabular-nums"
                placeholder="The full value of what is ticked"
                value={draft.amount}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => setDraft({ ...draft, amount: target.value })}
              />
            )}
          </Labelled>
          <Labelled
            id={`${id}-note`}
            label="Note"
            note="Optional, and not sent to the customer"
            problem={noteProblem}
          >
            {(control) => (
              <Input
                {...control}
                dir="auto"
                autoComplete="off"
                value={note}
                onChange={({ target }) => setNote(target.value)}
              />
            )}
          </Labelled>
        </div>
        <ItemPicker editing={editing} draft={draft} onChange={setDraft} />
      </div>

      <div className="mt-3 flex flex-wrap items-center justify-end gap-2 border-t pt-3">
        <div className="wrap-anywhere min-h-9 w-full">
          <div aria-live="polite">{shown && <PreviewLine preview={shown} was={card.money} />}</div>
          <Problem>{unreadable ?? refusal ?? problem}</Problem>
        </div>
        <DeliberateButton variant="quiet" onPress={onClose}>
          Cancel
        </DeliberateButton>
        <DeliberateButton
          variant={mayApprove ? "secondary" : "primary"}
          busy={!isReady}
          onPress={() => submit(false)}
        >
          Send for approval
          {!mayApprove && <KeyHint>Enter</KeyHint>}
        </DeliberateButton>
        {mayApprove && (
          <DeliberateButton
            variant="primary"
            className="max-sm:w-full"
            busy={!isReady}
            onPress={() => submit(true)}
          >
            <span>Edit and approve {!shown.isUnchanged && <Amount money={shown.money} />}</span>
            <KeyHint>Enter</KeyHint>
          </DeliberateButton>
        )}
      </div>
    </form>
  );
}
