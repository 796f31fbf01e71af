import type { UseQueryResult } from "@tanstack/react-query";
import { ChevronRight, ChevronsLeft } from "lucide-react";
import type { ReactNode } from "react";
import { ACTION_TITLES, isChange } from "@/lib/after-sales/actions/names";
import type { PeoplesVerdict } from "@/lib/after-sales/backtest/past-request";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { TextLink } from "../../ui/link";
import { Unloaded } from "../../ui/states";
import { Ago } from "../../ui/time";
import { useView } from "../../ui/use-view";
import { VERDICTS } from "./words";

type Props<Row> = {
  label: string;
  query: UseQueryResult<{ rows: Row[]; next: string | null }>;
  /** The address's name for the last row of the page before. */
  cursor: string;
  children(row: Row): ReactNode;
};

/** It turns its pages in place, since it is only a part of its screen. */
export function RequestList<Row>({ label, query, cursor, children }: Props<Row>) {
  const { params, replace } = useView();
  if (!query.data) return <Unloaded query={query} />;
  const { rows, next } = query.data;
  if (rows.length === 0 && !params[cursor]) return <p className="py-3 text-muted">There are none.</p>;
  return (
    <div aria-busy={query.isPlaceholderData}>
      <ol aria-label={label} className="border-t">
        {rows.map(children)}
      </ol>
      {(next || params[cursor]) && (
        <nav aria-label={`Pages: ${label}`} className="flex justify-between pt-3">
          <Button
            size="small"
            aria-disabled={!params[cursor]}
            onClick={() => replace({ [cursor]: undefined })}
          >
            <ChevronsLeft />
            First page
          </Button>
          <Button size="small" aria-disabled={!next} onClick={() => next && replace({ [cursor]: next })}>
            Next page
            <ChevronRight />
          </Button>
        </nav>
      )}
    </div>
  );
}

type RowProps = {
  /** Null for an imported refund. */
  runId: string | null;
  orderId: string;
  action: string;
  at: string;
  people: PeoplesVerdict | null;
  amount: ReactNode;
  children: ReactNode;
};

export function RequestRow({ runId, orderId, action, at, people, amount, children }: RowProps) {
  const verdict = people && VERDICTS[people];
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 gap-y-0.5 border-b py-2">
      <div className="wrap-anywhere flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium tabular-nums">
          {runId ? <TextLink href={`/runs/${runId}`}>{orderId}</TextLink> : orderId}
        </span>
        {isChange(action) && <span className="text-muted">{ACTION_TITLES[action]}</span>}
        {verdict && <Badge tone={verdict.tone}>{verdict.label}</Badge>}
        {!runId && <Badge>Imported</Badge>}
      </div>
      <div className="text-right">{amount}</div>
      <p className="text-muted text-xs">{children}</p>
      <p className="text-right text-muted text-xs">
        <Ago at={at} />
      </p>
    </li>
  );
}
