import { useState } from "react";
import type { WorkflowList } from "@/lib/services/workflows/list";
import { Blank } from "../ui/amount";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";

type Row = WorkflowList["versions"][number];

const NEWEST_SHOWN = 3;

const COUNT = new Intl.NumberFormat("en");
// Rounded down, so that one failure never reads as 100%.
const PERCENT = new Intl.NumberFormat("en", {
  style: "percent",
  maximumFractionDigits: 1,
  roundingMode: "floor",
});

const FIGURES: Record<string, (row: Row) => string | null> = {
  Runs: ({ runs }) => COUNT.format(runs),
  Unfinished: ({ unfinished }) => COUNT.format(unfinished),
  "Success rate": ({ successRate }) => (successRate === null ? null : PERCENT.format(successRate)),
  Recoveries: ({ recoveries }) => COUNT.format(recoveries),
  Escalations: ({ escalations }) => COUNT.format(escalations),
};

/** One line where there is room. Where there is not, the figures go under the version, each with its label. */
const ROW = classes(
  "grid items-center gap-x-3 gap-y-2 border-b px-4 text-left md:px-5",
  "grid-cols-3 lg:grid-cols-[9.5rem_minmax(0,2.5fr)_repeat(5,minmax(5rem,1fr))]",
);

export function VersionTable({ list, selected }: { list: WorkflowList; selected: number }) {
  const [showsAll, setShowsAll] = useState(false);
  const rows = list.versions.filter(
    ({ version, unfinished }, index) =>
      showsAll || index < NEWEST_SHOWN || unfinished > 0 || version === selected,
  );

  return (
    <>
      <table aria-label="Versions" className="block">
        <thead className="block max-lg:sr-only">
          <tr className={classes(ROW, "h-9 text-muted text-xs *:font-medium")}>
            <th scope="col">Version</th>
            <th scope="col">Published</th>
            {Object.keys(FIGURES).map((label) => (
              <th key={label} scope="col" className="text-right">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="block">
          {rows.map((row) => (
            <VersionRow key={row.version} row={row} selected={selected} latest={list.latest} />
          ))}
        </tbody>
      </table>
      <div className="flex items-start justify-between gap-4 px-4 py-2.5 md:px-5">
        <p className="max-w-3xl text-muted text-xs/5">
          The success rate is of runs that ended done or failed: being declined or cancelled is no error. A
          recovery follows a lost response or a dead worker. An escalation hands a run to a person.
        </p>
        {rows.length < list.versions.length && (
          <Button size="small" onClick={() => setShowsAll(true)}>
            Show all {list.versions.length}
          </Button>
        )}
      </div>
    </>
  );
}

function VersionRow({ row, selected, latest }: { row: Row; selected: number; latest: number }) {
  const { addressWith } = useView();
  const isSelected = row.version === selected;
  return (
    <tr className={classes(ROW, "relative py-2.5", isSelected ? "bg-accent-soft/60" : "hover:bg-hover")}>
      <th scope="row" className="flex items-center gap-2 whitespace-nowrap font-medium">
        <ViewLink
          href={addressWith({ version: String(row.version), step: undefined })}
          aria-current={isSelected || undefined}
          className={classes(
            "tabular-nums outline-none after:absolute after:inset-0 after:-outline-offset-2",
            "focus-visible:after:outline-2 focus-visible:after:outline-accent",
          )}
        >
          Version {row.version}
        </ViewLink>
        {row.version === latest && <Badge tone="good">Current</Badge>}
      </th>
      <td className="truncate text-muted max-lg:col-span-2 max-lg:pl-6 max-lg:text-right">
        {row.publishedBy} · <Ago at={row.publishedAt} />
      </td>
      {Object.entries(FIGURES).map(([label, figureOf]) => (
        <td
          key={label}
          data-label={label}
          className={classes(
            "tabular-nums lg:text-right",
            "before:block before:text-muted before:text-xs max-lg:before:content-[attr(data-label)]",
          )}
        >
          {figureOf(row) ?? <Blank />}
        </td>
      ))}
    </tr>
  );
}
