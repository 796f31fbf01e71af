import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import type { ApprovalPage } from "@/lib/services/approvals/list";
import { approvalCardQuery } from "../live/queries";
import { classes } from "../ui/classes";
import { HeldBack } from "../ui/held-back";
import { KeyHint } from "../ui/key-hint";
import { useShortcut } from "../ui/keyboard";
import { Pager } from "../ui/pager";
import { useSteadyRows } from "../ui/use-steady-rows";
import { useView } from "../ui/use-view";
import { CardPane } from "./card-pane";
import { QueueRow } from "./queue-row";

/** The list and the open card. Only the person ever changes which card is open: no update and no decision does. */
export function Queue({ page, empty }: { page: ApprovalPage; empty: ReactNode }) {
  const { params, addressWith, replace } = useView();
  const [firstId, setFirstId] = useState(page.rows[0]?.id);
  const [addressedId, setAddressedId] = useState(params.id);
  if (addressedId !== params.id || (!firstId && page.rows[0])) {
    setAddressedId(params.id);
    setFirstId(page.rows[0]?.id);
  }
  const openId = params.id ?? firstId;

  const { rows, hasLeft, heldBack, pointerProps } = useSteadyRows(page.rows, openId);
  const index = rows.findIndex((row) => row.id === openId);
  const below = rows.slice(index + 1).filter((row) => !hasLeft(row));
  const above = rows.slice(0, Math.max(index, 0)).filter((row) => !hasLeft(row));
  const next = [...below, ...above].find((row) => row.status === "PENDING" && !row.approvedByYou);

  const open = (row?: { id: string }) => row && replace({ id: row.id });
  useShortcut("j", () => open(below[0]), { repeats: true });
  useShortcut("k", () => open(above.at(-1)), { repeats: true });

  const queries = useQueryClient();
  const belowId = below[0]?.id;
  useEffect(() => {
    if (belowId) void queries.prefetchQuery(approvalCardQuery(belowId));
  }, [queries, belowId]);

  if (!openId) {
    return (
      <>
        <Pager next={null} />
        {empty}
      </>
    );
  }
  return (
    <div className="min-h-0 flex-1 lg:grid lg:grid-cols-[minmax(17rem,min(30%,23rem))_minmax(0,1fr)]">
      <div className={classes("flex min-h-0 flex-col lg:border-r", params.id && "max-lg:hidden")}>
        <div className="min-h-0 flex-1 lg:overflow-y-auto" {...pointerProps}>
          <HeldBack count={heldBack} />
          <ul aria-label="Queue">
            {rows.map((row) => (
              <QueueRow
                key={row.id}
                row={row}
                href={addressWith({ id: row.id })}
                open={row.id === openId}
                hasLeft={hasLeft(row)}
              />
            ))}
          </ul>
          {rows.length === 0 && empty}
          <Pager next={page.next} />
        </div>
        <p className="flex items-center gap-1 px-5 py-3 text-muted text-xs max-lg:hidden">
          <KeyHint>J</KeyHint>
          <KeyHint className="mr-1">K</KeyHint>
          <span className="sr-only">J and K</span> move through the list
        </p>
      </div>
      <div className={classes("min-h-0", !params.id && "max-lg:hidden")}>
        <CardPane
          key={openId}
          id={openId}
          backHref={addressWith({ id: undefined })}
          openNext={next && (() => open(next))}
        />
      </div>
    </div>
  );
}
