import type { ReactNode } from "react";
import { classes } from "./classes";

export type Column<Row> = {
  label: string;
  cell(row: Row): ReactNode;
  /** Figures are set to the right, so that their digits line up. */
  figure?: boolean;
  /** The row's total. */
  strong?: boolean;
};

type Props<Row> = { label: string; columns: Column<Row>[]; rows: Row[]; keyOf(row: Row): string };

const COLUMNS_ON_A_PHONE = 3;
const CELL = "whitespace-nowrap px-3 py-2 first:pl-3.5 last:pr-3.5 print:px-1.5 print:py-1";

function styleOf<Row>({ figure, strong }: Column<Row>, index: number): string {
  return classes(
    CELL,
    figure ? "text-right" : "text-left",
    index === 0 &&
      "sticky left-0 bg-inherit max-sm:whitespace-normal max-sm:shadow-[inset_-1px_0_var(--color-line)]",
    strong && "sticky right-0 bg-inherit max-sm:shadow-[inset_1px_0_var(--color-line)]",
  );
}

/** The first column names each row. Where the screen is too narrow, the others scroll between it and the total. */
export function FigureTable<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard.
      tabIndex={0}
      className="relative overflow-x-auto rounded-lg border print:overflow-visible print:rounded-none print:text-[10px]"
    >
      <table className="w-full tabular-nums">
        <thead>
          <tr className="bg-canvas text-muted text-xs print:text-[10px]">
            {columns.map((column, index) => (
              <th key={column.label} scope="col" className={classes(styleOf(column, index), "font-medium")}>
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)} className="break-inside-avoid border-t bg-surface">
              {columns.map((column, index) => {
                const Cell = index === 0 ? "th" : "td";
                const weight = column.strong || index === 0 ? "font-medium" : "font-normal";
                return (
                  <Cell
                    key={column.label}
                    scope={index === 0 ? "row" : undefined}
                    className={classes(styleOf(column, index), weight)}
                  >
                    {column.cell(row)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {columns.length > COLUMNS_ON_A_PHONE && (
        <p className="sticky left-0 border-t bg-canvas px-3.5 py-1.5 text-muted text-xs sm:hidden print:hidden">
          Scroll sideways for the other columns.
        </p>
      )}
    </section>
  );
}
