import { useState } from "react";
import { holdRows, keepRow } from "./steady-rows";

/** Keeps a live list from moving under the pointer. Give its component a `key` that changes with its filters. */
export function useSteadyRows<Item extends { id: string }>(fresh: Item[], selectedId?: string) {
  const [pointedAt, setPointedAt] = useState(false);
  const [shown, setShown] = useState(fresh);

  const rows = pointedAt ? holdRows(shown, fresh) : keepRow(shown, fresh, selectedId);
  if (rows.length !== shown.length || rows.some((row, index) => row !== shown[index])) setShown(rows);

  return {
    rows,
    hasLeft: (row: Item) => !fresh.includes(row),
    heldBack: fresh.filter((row) => !rows.includes(row)).length,
    /** For the element around the rows. */
    pointerProps: { onPointerMove: () => setPointedAt(true), onPointerLeave: () => setPointedAt(false) },
  };
}
