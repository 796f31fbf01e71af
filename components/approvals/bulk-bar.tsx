import { useState } from "react";
import type { ApprovalPage } from "@/lib/services/approvals/list";
import { Button } from "../ui/button";
import { counted } from "../ui/counted";
import { useShortcut } from "../ui/keyboard";
import { useHydrated } from "../ui/use-hydrated";
import { type Batch, BulkDialog } from "./bulk-dialog";
import type { Selection } from "./use-selection";

type Props = { total: ApprovalPage["total"]; selection: Selection; selects: boolean };

/** The head of the list: how many requests there are, or what can be done with those that are selected. */
export function BulkBar({ total, selection, selects }: Props) {
  const { selected, selectable, isAll } = selection;
  const isHydrated = useHydrated();
  // The dialog keeps the requests that it opened with, so its total cannot change under the person who reads it.
  const [batch, setBatch] = useState<Batch>();
  const review = (kind: Batch["kind"]) => selected.length > 0 && setBatch({ kind, rows: selected });
  useShortcut("b", () => review("approve"));
  useShortcut("s", selection.toggleAll);

  return (
    <div className="flex h-11 shrink-0 items-center gap-1.5 border-b pr-3">
      {selects ? (
        <label className="-mr-1.5 grid h-full w-11 shrink-0 cursor-pointer place-items-center">
          <input
            type="checkbox"
            aria-label="Select all that can be decided together"
            aria-keyshortcuts="S"
            className="size-4 accent-primary"
            checked={isAll}
            disabled={!isHydrated || selectable.length === 0}
            onChange={selection.toggleAll}
          />
        </label>
      ) : (
        <span className="w-2.5 md:w-3.5" />
      )}
      <p className="mr-auto truncate text-muted text-xs tabular-nums">
        {selected.length > 0
          ? `${selected.length} selected`
          : `${total.orMore ? "More than " : ""}${counted(total.count, "request")}`}
      </p>
      {selected.length > 0 && (
        <>
          <Button size="small" aria-label="Reject the selected" onClick={() => review("reject")}>
            Reject…
          </Button>
          <Button
            size="small"
            variant="primary"
            aria-label="Approve the selected"
            aria-keyshortcuts="B"
            onClick={() => review("approve")}
          >
            Approve…
          </Button>
        </>
      )}
      {batch && <BulkDialog batch={batch} onDecided={selection.clear} onClose={() => setBatch(undefined)} />}
    </div>
  );
}
