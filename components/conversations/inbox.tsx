import { CheckCheck, MessagesSquare, SearchX, UserRound } from "lucide-react";
import type { ConversationPage, ConversationRow } from "@/lib/services/conversations/list";
import type { Params } from "../ui/address";
import { HeldBack } from "../ui/held-back";
import { useShortcut } from "../ui/keyboard";
import { ListRow, type RowState } from "../ui/list-and-pane";
import { Pager } from "../ui/pager";
import { EmptyState } from "../ui/states";
import { HOLDER, Status } from "../ui/status";
import { Ago } from "../ui/time";
import { useSteadyRows } from "../ui/use-steady-rows";
import { useView } from "../ui/use-view";

export function Inbox({ page }: { page: ConversationPage }) {
  const { params, addressWith, replace } = useView();
  const { rows, hasLeft, heldBack, pointerProps } = useSteadyRows(page.rows, params.id);
  const index = rows.findIndex((row) => row.id === params.id);
  const open = (row?: ConversationRow) => row && replace({ id: row.id });
  useShortcut("j", () => open(rows[index + 1]), { repeats: true });
  useShortcut("k", () => open(rows[index - 1]), { repeats: true });

  return (
    <div className="relative min-h-0 flex-1 lg:overflow-y-auto" {...pointerProps}>
      <HeldBack count={heldBack} />
      <ul aria-label="Conversations">
        {rows.map((row) => (
          <Row
            key={row.id}
            row={row}
            href={addressWith({ id: row.id })}
            open={row.id === params.id}
            hasLeft={hasLeft(row)}
          />
        ))}
      </ul>
      {rows.length === 0 && <Empty params={params} />}
      <Pager next={page.next} />
    </div>
  );
}

function Row({ row, ...state }: RowState & { row: ConversationRow }) {
  const { latest, holder, assignee } = row;
  const time = (
    <span className="font-normal text-muted text-xs">
      <Ago at={row.at} />
    </span>
  );
  const excerpt = latest ? [latest.by, latest.text].filter(Boolean).join(": ") : "Has written nothing yet";
  return (
    <ListRow {...state} title={row.customer} amount={time} excerpt={excerpt}>
      {state.hasLeft ? (
        "No longer in this list"
      ) : (
        <>
          <Status look={HOLDER[holder]} />
          <span className="truncate">{assignee}</span>
        </>
      )}
    </ListRow>
  );
}

function Empty({ params: { q, tab } }: { params: Params }) {
  if (q?.trim()) {
    return (
      <EmptyState icon={SearchX} title="No conversations match">
        Try a part of the customer’s name, their whole id, or the order of one of their requests.
      </EmptyState>
    );
  }
  if (tab === "mine") {
    return (
      <EmptyState icon={UserRound} title="None is yours">
        Those that you take over, or are assigned, stay here until they are closed or handed back.
      </EmptyState>
    );
  }
  if (tab === "all") {
    return (
      <EmptyState icon={MessagesSquare} title="No conversations yet">
        They begin in the chat on your shop’s pages. An admin sets it up in Settings.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CheckCheck} title="Nobody is waiting">
      A customer who asks for a person appears here at once.
    </EmptyState>
  );
}
