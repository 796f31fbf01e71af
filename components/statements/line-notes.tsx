import { useState } from "react";
import { v4 as randomId } from "uuid";
import { noteLine } from "@/app/(console)/reconciliation/statement-actions";
import { isException, VERDICT_LABELS } from "@/lib/after-sales/statements/verdicts";
import type { LineRow } from "@/lib/services/statements/lines";
import { useAction } from "../live/use-action";
import { Tick } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { ReasonField } from "../ui/reason-field";

export function NoteDialog({ row }: { row: LineRow }) {
  // Fixed when the dialog opens, so that the note is about what its writer saw.
  const [note, setNote] = useState<{ id: string; verdict: LineRow["verdict"] } | null>(null);
  const { send, busy, problem, reset } = useAction(noteLine);
  const name = row.ref ?? `order ${row.order}`;

  function setOpen(open: boolean) {
    reset();
    setNote(open ? { id: randomId(), verdict: row.verdict } : null);
  }

  function submit(field: (name: string) => string) {
    if (!note) return;
    const noting = { ...note, lineId: row.id, text: field("reason"), explains: field("explains") !== "" };
    send(noting, (refusal) => refusal || setOpen(false));
  }

  return (
    <FormDialog
      trigger="Note"
      triggerProps={{ size: "small", "aria-label": `Note on ${name}` }}
      title="Add a note"
      description={`${VERDICT_LABELS[row.verdict]}: ${name}. The note stays with the refund, even if its file is replaced.`}
      submit="Save the note"
      open={note !== null}
      onOpenChange={setOpen}
      onSubmit={submit}
      busy={busy}
      problem={problem}
    >
      <ReasonField label="What you found" autoFocus />
      {isException(row.verdict) && (
        <Tick name="explains" defaultChecked={row.explained}>
          This explains it, so it is no longer open
        </Tick>
      )}
    </FormDialog>
  );
}
