import { useQuery } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { v4 as randomId } from "uuid";
import { moveRuns } from "@/app/(console)/workflows/actions";
import type { ParsedWorkflow } from "@/lib/core/workflow-document";
import type { WorkflowList } from "@/lib/services/workflows/list";
import { useAnswer } from "../../live/use-answer";
import { Button } from "../../ui/button";
import { counted } from "../../ui/counted";
import { DeliberateButton } from "../../ui/deliberate-button";
import { Problem, Select } from "../../ui/field";
import { Unloaded } from "../../ui/states";
import { versionQuery } from "../queries";
import type { RunsAt } from "../words";
import { StepMapping } from "./step-mapping";

type Props = {
  list: WorkflowList;
  from: number;
  source: ParsedWorkflow;
  runsAt: RunsAt;
  unfinished: number;
  onAsked(id: string): void;
};

export function MoveForm({
  list: { workflow, latest, versions },
  from,
  source,
  runsAt,
  unfinished,
  onAsked,
}: Props) {
  const [to, setTo] = useState(latest);
  const [mapping, setMapping] = useState<ReadonlyMap<string, string>>(new Map());
  const target = useQuery(versionQuery({ workflow, version: to }));
  const { send, busy, problem } = useAnswer(moveRuns, (_, { id }) => id && onAsked(id));

  function chooseVersion(version: string) {
    setTo(Number(version));
    setMapping(new Map());
  }

  return (
    <>
      <div className="space-y-4 overflow-y-auto px-5 py-4">
        <ul className="list-disc space-y-1 pl-4 text-muted">
          <li>Each run starts its step again on the new version. Nothing that it has sent is sent again.</li>
          <li>An approval that is waiting is withdrawn and asked for anew.</li>
          <li>A run with a write under way stays, and so does one whose step has no counterpart.</li>
        </ul>
        <div className="grid grid-cols-2 items-center gap-4">
          <label htmlFor="target-version" className="font-medium">
            Move to
          </label>
          <Select id="target-version" value={to} onChange={(event) => chooseVersion(event.target.value)}>
            {versions
              .filter(({ version }) => version > from)
              .map(({ version }) => (
                <option key={version} value={version}>
                  Version {version}
                  {version === latest && " (current)"}
                </option>
              ))}
          </Select>
        </div>
        {target.data ? (
          <StepMapping
            source={source}
            target={target.data.document}
            runsAt={runsAt}
            mapping={mapping}
            onChange={setMapping}
          />
        ) : (
          <Unloaded query={target} />
        )}
      </div>
      <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
        <Problem className="mr-auto">{problem}</Problem>
        <Dialog.Close asChild>
          <Button variant="quiet">Go back</Button>
        </Dialog.Close>
        <DeliberateButton
          variant="primary"
          disabled={!target.data || unfinished === 0}
          busy={busy}
          onPress={() => send({ id: randomId(), workflow, from, to, steps: Object.fromEntries(mapping) })}
        >
          Move {counted(unfinished, "run")} to version {to}
        </DeliberateButton>
      </div>
    </>
  );
}
