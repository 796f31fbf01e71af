import { TriangleAlert, Undo2 } from "lucide-react";
import { useState } from "react";
import { takeBackFile } from "@/app/(console)/reconciliation/statement-actions";
import type { StatementSummary } from "@/lib/services/statements/summary";
import { useAction } from "../live/use-action";
import { counted } from "../ui/counted";
import { FormDialog } from "../ui/form-dialog";
import { Notice } from "../ui/notice";
import { Ago } from "../ui/time";
import { showStatement } from "./queries";

type Props = { statement: NonNullable<StatementSummary["chosen"]> };

export function FileBar({ statement }: Props) {
  const { fileName, covers, importedBy, importedAt, otherRows } = statement;
  return (
    <>
      <div className="flex items-start justify-between gap-4">
        <div className="wrap-anywhere min-w-0">
          <h2 className="font-semibold">{fileName ?? "Pulled from the provider"}</h2>
          <p className="mt-0.5 text-muted text-xs/5">
            Covers {covers}
            {fileName && (
              <>
                {" "}
                · {importedBy} imported it <Ago at={importedAt} />
              </>
            )}
            {otherRows > 0 && ` · ${counted(otherRows, "row is no refund", "rows are no refunds")}`}
          </p>
        </div>
        {fileName && <TakeBack statement={statement} />}
      </div>
      {statement.isUnfinished && (
        <Notice tone="waiting" icon={TriangleAlert} title="Not all of this file has been sorted yet">
          <p>If its import was cut short, import it again to go on from there.</p>
        </Notice>
      )}
    </>
  );
}

function TakeBack({ statement: { id, fileName } }: Props) {
  const [open, setOpen] = useState(false);
  const { send, busy, problem } = useAction(async () => {
    const refusal = await takeBackFile({ id });
    if (!refusal) showStatement();
    return refusal;
  });
  return (
    <FormDialog
      trigger={
        <>
          <Undo2 />
          Take back
        </>
      }
      triggerProps={{ size: "small", variant: "quiet" }}
      title={`Take back ${fileName}?`}
      description="Its lines are removed, and notes are kept. Refunds that only this file shows no longer reduce what their orders can be refunded."
      submit="Take back the file"
      destructive
      open={open}
      onOpenChange={setOpen}
      onSubmit={() => send(undefined)}
      busy={busy}
      problem={problem}
    >
      {null}
    </FormDialog>
  );
}
