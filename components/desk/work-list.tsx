import type { ReactNode } from "react";
import { HeldBack } from "../ui/held-back";
import { Pager } from "../ui/pager";
import { useSteadyRows } from "../ui/use-steady-rows";

type Props<Row> = {
  label: string;
  page: { rows: Row[]; next: string | null };
  empty: ReactNode;
  children(row: Row, hasLeft: boolean): ReactNode;
};

/** A page of things to do, each of which is read where it stands. */
export function WorkList<Row extends { id: string }>({ label, page, empty, children }: Props<Row>) {
  const { rows, hasLeft, heldBack, pointerProps } = useSteadyRows(page.rows);
  return (
    <>
      {rows.length === 0 && empty}
      <div {...pointerProps}>
        <HeldBack count={heldBack} />
        <ul aria-label={label}>
          {rows.map((row) => (
            <li key={row.id} className="border-b px-4 py-4 md:px-5">
              <div className="wrap-anywhere flex max-w-5xl flex-wrap items-start gap-x-8 gap-y-3">
                {children(row, hasLeft(row))}
              </div>
            </li>
          ))}
        </ul>
      </div>
      <Pager next={page.next} />
    </>
  );
}
