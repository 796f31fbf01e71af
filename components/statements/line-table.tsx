import { REMARKS, VERDICT_LABELS } from "@/lib/after-sales/statements/verdicts";
import type { LineRow } from "@/lib/services/statements/lines";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { counted } from "../ui/counted";
import { HeldBack } from "../ui/held-back";
import { TextLink } from "../ui/link";
import { Ago } from "../ui/time";
import { useSteadyRows } from "../ui/use-steady-rows";
import { useView } from "../ui/use-view";
import { NoteDialog } from "./line-notes";
import { VERDICT_LOOKS } from "./verdict-look";

/** Six columns where there is room, and a card of two where there is not. */
const ROW = classes(
  "grid grid-cols-2 items-baseline gap-x-4 gap-y-1.5 border-b px-4 text-left md:px-5",
  "xl:grid-cols-[9rem_minmax(0,1fr)_8rem_8rem_8rem_4.5rem]",
);
const FIGURE = "text-right max-xl:text-left";

export function LineTable({ lines }: { lines: LineRow[] }) {
  const { params } = useView();
  const { rows, hasLeft, heldBack, pointerProps } = useSteadyRows(lines);
  if (rows.length === 0) {
    const isFiltered = params.show || params.age || params.q;
    return (
      <p className="px-5 py-16 text-center text-muted">
        {isFiltered ? "No line fits." : "Nothing is open: every line is matched or explained."}
      </p>
    );
  }
  return (
    <div {...pointerProps}>
      <HeldBack count={heldBack} />
      <table aria-label="Lines" className="block">
        <thead className="block max-xl:sr-only">
          <tr className={classes(ROW, "py-2.5 text-muted text-xs *:font-medium")}>
            <th scope="col">Result</th>
            <th scope="col">Refund</th>
            <th scope="col" className={FIGURE}>
              Theirs
            </th>
            <th scope="col" className={FIGURE}>
              Ours
            </th>
            <th scope="col" className={FIGURE}>
              Date
            </th>
            <th scope="col">
              <span className="sr-only">Note</span>
            </th>
          </tr>
        </thead>
        <tbody className="block">
          {rows.map((row) => (
            <Line key={row.id} row={row} hasLeft={hasLeft(row)} showsFile={!params.statement} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Line({ row, hasLeft, showsFile }: { row: LineRow; hasLeft: boolean; showsFile: boolean }) {
  const { tone, icon, meaning } = VERDICT_LOOKS[row.verdict];
  const order = row.order ? `Order ${row.order}` : "No order named";
  const whence = [
    row.ref,
    showsFile && (row.fileName ?? "Pulled"),
    row.lineNumber && `line ${row.lineNumber.toLocaleString("en")}`,
    row.times > 1 && counted(row.times, "time"),
  ];
  return (
    <tr className={classes(ROW, "py-3", hasLeft && "bg-canvas")}>
      <td className="flex flex-wrap gap-1 self-start max-xl:col-span-2 xl:mt-1.25">
        <Badge tone={row.explained ? "neutral" : tone} icon={icon}>
          {VERDICT_LABELS[row.verdict]}
        </Badge>
        {row.explained && <Badge tone="good">Explained</Badge>}
        {hasLeft && <Badge>No longer here</Badge>}
      </td>
      <td className="wrap-anywhere max-xl:col-span-2">
        <span className="font-medium">
          {row.runId ? <TextLink href={`/runs/${row.runId}`}>{order}</TextLink> : order}
        </span>
        <p className="text-muted text-xs/5">{whence.filter(Boolean).join(" · ")}</p>
        <p className="text-xs/5 empty:hidden">{row.remark ? REMARKS[row.remark] : meaning}</p>
        {row.notes.map(({ id, text, by, at }) => (
          <p key={id} className="mt-1.5 border-line-strong border-l-2 pl-2 text-xs/5">
            <bdi className="whitespace-pre-line">{text}</bdi>{" "}
            <span className="text-muted">
              · {by}, <Ago at={at} />
            </span>
          </p>
        ))}
      </td>
      {(["theirs", "ours"] as const).map((side) => (
        <td key={side} className={FIGURE}>
          <span aria-hidden className="block text-muted text-xs capitalize xl:hidden">
            {side}
          </span>
          <Amount money={row[side]} />
        </td>
      ))}
      <td className={classes(FIGURE, "text-muted text-xs/5 tabular-nums")}>
        {row.when}
        {row.days > 0 && <span className="block">{counted(row.days, "day")} old</span>}
      </td>
      <td className="text-right">
        <NoteDialog row={row} />
      </td>
    </tr>
  );
}
