import { TriangleAlert } from "lucide-react";
import { assign } from "@/app/(console)/connectors/actions";
import type { ConnectorList } from "@/lib/services/connectors/list";
import { classes } from "../ui/classes";
import { Tick } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { TextLink } from "../ui/link";
import { Section } from "../ui/section";
import { useDialogAction } from "./use-dialog-action";
import { DUTY, WHEN_A_DUTY_MOVES } from "./words";

type Row = ConnectorList["duties"][number];

export function DutyList({ list, mayEdit }: { list: ConnectorList; mayEdit: boolean }) {
  return (
    <Section title="Duties" aside="One connector has each. A duty never passes to another by itself.">
      <ul aria-label="Duties" className="divide-y rounded-lg border">
        {list.duties.map((row) => (
          <li key={row.duty} className="flex min-h-14 items-center gap-3 px-3.5 py-2.5">
            <div className="grid min-w-0 flex-1 gap-x-4 gap-y-0.5 sm:grid-cols-[12rem_minmax(0,1fr)]">
              <span className="font-medium">{row.title}</span>
              <Holder row={row} />
            </div>
            {mayEdit && <AssignDialog row={row} connectors={list.connectors} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function warningOf({ duty, holder, needs }: Row): string | null {
  if (!holder) return `Vacant. ${DUTY[duty].vacant}`;
  if (!holder.canTake.includes(duty)) return `It no longer has ${needs.join(" and ")}, which this takes.`;
  return holder.state === "off" ? "It is switched off, so runs that need it wait." : null;
}

function Holder({ row }: { row: Row }) {
  const { duty, holder } = row;
  const warning = warningOf(row);
  const isPressing = holder !== null || DUTY[duty].essential;
  return (
    <div className="wrap-anywhere flex flex-wrap gap-x-3 gap-y-0.5">
      {holder && <TextLink href={`/connectors/${holder.name}`}>{holder.title}</TextLink>}
      {warning && (
        <span className={classes("flex gap-1.5", isPressing ? "font-medium text-waiting" : "text-muted")}>
          {isPressing && <TriangleAlert className="mt-0.5" />}
          {warning}
        </span>
      )}
    </div>
  );
}

function AssignDialog({ row, connectors }: { row: Row; connectors: ConnectorList["connectors"] }) {
  const { duty, title, needs, holder } = row;
  const { send, dialog } = useDialogAction(assign);
  const able = connectors.filter(({ canTake }) => canTake.includes(duty));
  return (
    <FormDialog
      {...dialog}
      trigger="Change"
      triggerProps={{ size: "small", "aria-label": `Change who ${title.toLowerCase()}` }}
      title={`Who ${title.toLowerCase()}?`}
      description={WHEN_A_DUTY_MOVES}
      submit="Save"
      onSubmit={(field) => send({ duty, connector: field("connector") || null })}
    >
      <fieldset className="space-y-2">
        <legend className="sr-only">Connector</legend>
        {able.map(({ name, title, state }) => (
          <Tick
            key={name}
            type="radio"
            name="connector"
            value={name}
            required
            defaultChecked={name === holder?.name}
          >
            {title} <span className="text-muted">· {state === "off" ? `${name}, switched off` : name}</span>
          </Tick>
        ))}
        <Tick type="radio" name="connector" value="" required defaultChecked={!holder}>
          None <span className="text-muted">· {DUTY[duty].vacant}</span>
        </Tick>
      </fieldset>
      {able.length === 0 && (
        <p className="text-muted">
          No connector has {needs.join(" and ")} yet. <TextLink href="/connectors/new">Add one</TextLink>.
        </p>
      )}
    </FormDialog>
  );
}
