import type { RunDetail } from "@/lib/services/runs/detail";
import { useInstruction } from "../live/use-instruction";
import { Tick } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { TextLink } from "../ui/link";

type Pin = RunDetail["connectors"][number];

/** The version of each connector that a run keeps to. */
export function Pins({ run }: { run: RunDetail }) {
  return (
    <ul className="space-y-2">
      {run.connectors.map((pin) => (
        <li key={pin.name}>
          {pin.mayOpen ? (
            <TextLink href={`/connectors/${pin.name}?tab=history&id=${pin.version}`}>{pin.title}</TextLink>
          ) : (
            pin.title
          )}
          , version {pin.version}
          {pin.latest > pin.version && (
            <span className="mt-0.5 block text-muted text-xs">The latest is version {pin.latest}.</span>
          )}
          {pin.mayMove && <MoveDialog runId={run.id} pin={pin} />}
        </li>
      ))}
    </ul>
  );
}

function MoveDialog({ runId, pin: { name, title, latest } }: { runId: string; pin: Pin }) {
  const { give, dialogProps } = useInstruction(runId);
  return (
    <FormDialog
      {...dialogProps("repin")}
      trigger={`Move to version ${latest}`}
      triggerProps={{ size: "small", className: "mt-2 flex" }}
      title={`Move this run to version ${latest} of ${title}?`}
      description="From then on it sends and looks up by that version. At another account, a refund that was already paid would not be found, and could be paid again."
      submit="Move the run"
      onSubmit={() => give({ kind: "repin", connector: name, to: latest })}
    >
      <Tick required>Version {latest} is for the same account at the provider</Tick>
    </FormDialog>
  );
}
