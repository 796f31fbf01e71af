import { DELIMITERS, type Layout, type Row } from "./table";
import { badCell } from "./unreadable";

const TOTAL =
  /^((grand |sub-?|sous-)?totals?|sum|(zwischen|end)?summe|gesamt\p{L}*|totaal|totale|合计|总计|小计|合計|小計)(?=$|[\s:(：（])/iu;
const PART_OF_DATE = /20\d\d|\d[-/.]\d|\d{10}/;

/** "Total (3 refunds)" is one, and the id "TOTAL-3" is not. */
export function isTotalLabel(text: string): boolean {
  return TOTAL.test(text);
}

/** A row that has ended up inside one cell would pass for a footnote or a note, and its refund would be lost. */
export function refuseHiddenRow({ line, cells }: Row, { header }: Layout): void {
  const isRow = (text: string) =>
    PART_OF_DATE.test(text) && DELIMITERS.some((mark) => text.split(mark).length >= header.length);

  const [first = ""] = cells;
  if (cells.findLastIndex(Boolean) === 0 && isRow(first))
    throw badCell(
      { line, text: first },
      "is a whole row in one cell. It has another separator, or quotation marks around it. Write it like the others.",
    );
  const swallowing = cells.find((text) => text.includes("\n") && text.split("\n").slice(1).some(isRow));
  if (swallowing)
    throw badCell(
      { line, text: swallowing },
      "opens a quotation mark that takes in the rows below it. Close it, or remove it.",
    );
}

/** The surplus may be empty, where an unquoted 12,50 has pushed an empty last cell over the edge. */
export function refuseShiftedRow({ line, cells }: Row, layout: Layout, amountIndex: number): void {
  const { header, width, delimiter } = layout;
  if (cells.length <= header.length) return;
  const isAmountSplit =
    delimiter === "," &&
    cells.length > width &&
    /^[^.]*\d$/.test(cells[amountIndex] ?? "") &&
    /^\d/.test(cells[amountIndex + 1] ?? "");
  if (isAmountSplit || cells.slice(header.length).some(Boolean))
    throw badCell(
      { line, text: cells.join(delimiter) },
      `has more cells than the header's ${header.length}. Put quotation marks around any value that holds the separator.`,
    );
}
