import { useState } from "react";
import { closeMonth } from "@/app/(console)/reconciliation/period-actions";
import { formatMoney } from "@/lib/core/money";
import type { PeriodView } from "@/lib/services/books/periods";
import { useAction } from "../live/use-action";
import { formatMonth } from "../ui/calendar";
import { counted } from "../ui/counted";
import { Textarea } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Labelled } from "../ui/labelled";

export function CloseDialog({ period }: { period: PeriodView }) {
  // Held from the moment that the dialog opens, so that a live update cannot change what is being signed.
  const [seen, setSeen] = useState<PeriodView | null>(null);
  const { send, busy, problem, reset } = useAction(closeMonth);
  const { report, hash, givesPause, capacity } = seen ?? period;
  const name = formatMonth(report.month);

  return (
    <FormDialog
      trigger={`Close ${name}`}
      triggerProps={{ variant: "primary", size: "small" }}
      title={`Close ${name}?`}
      description="This freezes the figures under your name, and cannot be undone. What changes later is an adjustment in a later month."
      submit="Sign and close"
      open={seen !== null}
      onOpenChange={(open) => {
        reset();
        setSeen(open ? period : null);
      }}
      onSubmit={(field) => send({ month: report.month, hash, note: field("note") })}
      busy={busy}
      problem={problem}
    >
      <ul className="divide-y rounded-lg border tabular-nums">
        {report.totals.new.map(({ currency, count, amount }) => (
          <li key={currency} className="flex justify-between px-3 py-2">
            <span className="text-muted">{counted(count, "payout")}</span>
            <span className="font-medium">{formatMoney(amount, currency)}</span>
          </li>
        ))}
        {report.totals.new.length === 0 && <li className="px-3 py-2 text-muted">No new refunds</li>}
      </ul>
      {capacity === "stand_in" && (
        <p>Nobody here has the finance role. The sign-off will say that an admin stood in.</p>
      )}
      <Labelled
        id="closing-note"
        label="Note"
        note={givesPause ? undefined : "optional"}
        help={givesPause && "Something is still open. Say why the month can close all the same."}
      >
        {(control) => <Textarea name="note" rows={3} maxLength={500} required={givesPause} {...control} />}
      </Labelled>
    </FormDialog>
  );
}
