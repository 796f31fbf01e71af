import { useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { useState } from "react";
import type { OutcomePage } from "@/lib/services/desk/outcomes";
import { outcomesQuery } from "../live/queries";
import { classes } from "../ui/classes";
import { HeldBack } from "../ui/held-back";
import { useShortcut } from "../ui/keyboard";
import { Pager } from "../ui/pager";
import { EmptyState, Unloaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { useSteadyRows } from "../ui/use-steady-rows";
import { useView } from "../ui/use-view";
import { OutcomePane } from "./outcome-pane";
import { OutcomeRow } from "./outcome-row";

export function Outcomes() {
  const { params } = useView();
  const query = useQuery(outcomesQuery(params));
  return query.data ? <ListAndPane key={params.sort} page={query.data} /> : <Unloaded query={query} />;
}

/** Only the person ever changes which outcome is open, so that no other takes its place under a click. */
function ListAndPane({ page }: { page: OutcomePage }) {
  const { params, addressWith, replace } = useView();
  const [firstId, setFirstId] = useState(page.rows[0]?.id);
  const [addressedId, setAddressedId] = useState(params.id);
  if (addressedId !== params.id || (!firstId && page.rows[0])) {
    setAddressedId(params.id);
    setFirstId(page.rows[0]?.id);
  }
  const openId = params.id ?? firstId;
  const { rows, hasLeft, heldBack, pointerProps } = useSteadyRows(page.rows, openId);

  function move(by: number) {
    const row = rows[rows.findIndex(({ id }) => id === openId) + by];
    if (row) replace({ id: row.id });
  }
  useShortcut("j", () => move(1), { repeats: true });
  useShortcut("k", () => move(-1), { repeats: true });

  if (!openId) {
    return (
      <>
        <EmptyState icon={CheckCheck} title="Every outcome is known">
          When a provider gives no clear answer, the request appears here while it is looked up. Most clear by
          themselves within seconds.
        </EmptyState>
        <Pager next={null} />
      </>
    );
  }

  const sorts = [
    { label: "Oldest first", sort: undefined },
    { label: "Largest first", sort: "amount" },
  ].map(({ label, sort }) => ({
    label,
    href: addressWith({ sort, after: undefined, id: undefined }),
    current: (params.sort === "amount") === (sort === "amount"),
  }));

  return (
    <div className="min-h-0 flex-1 lg:grid lg:grid-cols-[20rem_minmax(0,1fr)]">
      <div className={classes("lg:overflow-y-auto lg:border-r", params.id && "max-lg:hidden")}>
        <div className="border-b px-4 py-2 md:px-2.5">
          <Tabs label="Order of the list" tabs={sorts} />
        </div>
        <div {...pointerProps}>
          <HeldBack count={heldBack} />
          <ul aria-label="Unknown outcomes">
            {rows.map((row) => (
              <OutcomeRow
                key={row.id}
                row={row}
                href={addressWith({ id: row.id })}
                open={row.id === openId}
                hasLeft={hasLeft(row)}
              />
            ))}
          </ul>
        </div>
        {rows.length === 0 && <p className="px-5 py-4 text-muted">Every outcome is known.</p>}
        <Pager next={page.next} />
      </div>
      <div className={classes("min-h-0", !params.id && "max-lg:hidden")}>
        <OutcomePane key={openId} effectKey={openId} backHref={addressWith({ id: undefined })} />
      </div>
    </div>
  );
}
