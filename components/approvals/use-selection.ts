import { useCallback, useState } from "react";
import type { ApprovalRow } from "@/lib/services/approvals/list";

/** The requests that are ticked for a bulk decision. One that can no longer be decided in bulk drops out. */
export function useSelection(waiting: ApprovalRow[], most: number) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selectable = waiting.filter(({ mayDecideInBulk }) => mayDecideInBulk).slice(0, most);
  const selected = selectable.filter(({ id }) => ticked.has(id));
  const isAll = selected.length > 0 && selected.length === selectable.length;
  return {
    selectable,
    selected,
    isAll,
    toggle: useCallback((id: string) => setTicked((before) => before.symmetricDifference(new Set([id]))), []),
    toggleAll: () => setTicked(new Set(isAll ? [] : selectable.map(({ id }) => id))),
    clear: () => setTicked(new Set()),
  };
}
export type Selection = ReturnType<typeof useSelection>;
