import { ArrowLeftRight } from "lucide-react";
import { assign } from "@/app/(console)/connectors/actions";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import { FormDialog } from "../../ui/form-dialog";
import { Notice } from "../../ui/notice";
import { useDialogAction } from "../use-dialog-action";
import { DUTY, listDuties, WHEN_A_DUTY_MOVES } from "../words";

type Spare = ConnectorDetail["spareDuties"][number];

/** Switching a connector on takes no duty from another, so a healthy payment provider may be paying nothing. */
export function SpareDuties({ connector, mayEdit }: { connector: ConnectorDetail; mayEdit: boolean }) {
  const { health, duties, spareDuties } = connector;
  // One that reads orders has its work, whoever else pays and writes.
  if (health.state === "off" || spareDuties.length === 0 || duties.includes("orders")) return null;
  const title =
    duties.length === 0 ? "It is on, but no run uses it yet" : `It is used only for ${listDuties(duties)}`;

  return (
    <Notice tone={duties.length === 0 ? "waiting" : "neutral"} icon={ArrowLeftRight} title={title}>
      <p>{spareDuties.map(whoHasIt).join(" ")}</p>
      {mayEdit && (
        <div className="flex flex-wrap gap-2 pt-1">
          {spareDuties.map((spare) => (
            <TakeOver key={spare.duty} connector={connector} spare={spare} />
          ))}
        </div>
      )}
    </Notice>
  );
}

function whoHasIt({ title, holder }: Spare): string {
  return `${holder ?? "No connector"} ${title.toLowerCase()}.`;
}

function TakeOver({ connector: { name, title }, spare }: { connector: ConnectorDetail; spare: Spare }) {
  const { send, dialog } = useDialogAction(assign);
  const duty = DUTY[spare.duty].label.toLowerCase();
  return (
    <FormDialog
      {...dialog}
      trigger={`Use it for ${duty}`}
      triggerProps={{ size: "small" }}
      title={`Use ${title} for ${duty}?`}
      description={WHEN_A_DUTY_MOVES}
      submit="Use it"
      onSubmit={() => send({ duty: spare.duty, connector: name })}
    >
      <p>Until now: {whoHasIt(spare)}</p>
    </FormDialog>
  );
}
