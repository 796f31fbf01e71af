import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, FileSpreadsheet } from "lucide-react";
import { VERDICT_LABELS, VERDICTS } from "@/lib/after-sales/statements/verdicts";
import type { StatementSummary } from "@/lib/services/statements/summary";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { Pager } from "../ui/pager";
import { SearchField } from "../ui/search-field";
import { EmptyState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useView } from "../ui/use-view";
import { FileBar } from "./file-bar";
import { ImportDialog } from "./import-dialog";
import { LineTable } from "./line-table";
import { PullState } from "./pull-state";
import { exportAddress, linesQuery, showStatement, summaryQuery } from "./queries";
import { Ageing, Totals } from "./totals";

export function Statements() {
  const query = useQuery({ ...summaryQuery(useView().params), placeholderData: keepPreviousData });
  const summary = query.data;
  if (!summary) return <Unloaded query={query} />;
  const isEmpty = summary.statements.length === 0;

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2.5 md:px-5">
        {!isEmpty && <Picker statements={summary.statements} />}
        <PullState pull={summary.pull} />
        <ImportDialog statements={summary.statements} />
      </div>
      {isEmpty ? (
        <EmptyState icon={FileSpreadsheet} title="No statement has been matched yet">
          Import the provider’s CSV export of refunds{summary.pull && ", or pull them now"}. Each line is then
          set against what Countersign paid.
        </EmptyState>
      ) : (
        <>
          <div className="space-y-3 border-b px-4 py-4 md:px-5">
            {summary.chosen && <FileBar key={summary.chosen.id} statement={summary.chosen} />}
            <Totals totals={summary.totals} />
            <Ageing ageing={summary.ageing} />
          </div>
          <Lines hasSetAside={summary.totals.set_aside.lines > 0} />
        </>
      )}
    </>
  );
}

function Picker({ statements }: Pick<StatementSummary, "statements">) {
  return (
    <Select
      aria-label="Statement"
      value={useView().params.statement ?? ""}
      onChange={(event) => showStatement(event.target.value)}
      className="md:h-8 md:w-80"
    >
      <option value="">All statements together</option>
      {statements.map(({ id, fileName, covers }) => (
        <option key={id} value={id}>
          {fileName ?? "Pulled from the provider"} · {covers}
        </option>
      ))}
    </Select>
  );
}

function Lines({ hasSetAside }: { hasSetAside: boolean }) {
  const { params, addressWith } = useView();
  const options = linesQuery(params);
  const query = useQuery(options);
  const verdict = VERDICTS.find((kind) => kind === params.show);
  const tabs = [
    { show: undefined, label: "Open exceptions" },
    { show: "all", label: "All lines" },
    ...(hasSetAside ? [{ show: "set_aside", label: VERDICT_LABELS.set_aside }] : []),
    ...(verdict ? [{ show: verdict, label: VERDICT_LABELS[verdict] }] : []),
  ].map(({ show, label }) => ({
    label,
    href: addressWith({ show, age: undefined, after: undefined }),
    current: show === params.show,
  }));

  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 md:px-5">
        <div className="mr-auto min-w-0 max-md:w-full">
          <Tabs label="Lines shown" tabs={tabs} />
        </div>
        <SearchField
          label="Find a line"
          placeholder="Whole reference or order"
          widens={{ show: "all", age: undefined }}
          className="flex-1 md:max-w-64"
        />
        <Button asChild size="small">
          <a href={exportAddress(params)} download>
            <Download />
            Export
          </a>
        </Button>
      </div>
      {query.data ? (
        <>
          <LineTable key={options.queryKey[0]} lines={query.data.rows} />
          <Pager next={query.data.next} />
        </>
      ) : (
        <Unloaded query={query} />
      )}
    </>
  );
}
