import { type SubmitEvent, useState } from "react";
import { v4 as randomId } from "uuid";
import { runTest } from "@/app/(console)/connectors/actions";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import type { Trial } from "@/lib/services/connectors/trials";
import type { Attempt, TrialResult } from "@/lib/services/connectors/try-out";
import { useAnswer } from "../../live/use-answer";
import { Button } from "../../ui/button";
import { Input, Problem, Select } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { readArguments } from "./read-arguments";
import { SendDialog } from "./send-dialog";
import { TrialOutcome } from "./trial-outcome";

type Props = {
  connector: ConnectorDetail;
  text: string;
  trials: Trial[] | null | undefined;
  isSound: boolean;
};

const EXAMPLES = new Map(Object.entries({ array: "[]", object: "{}", boolean: "true or false" }));

function nameOf({ kind, operation }: Pick<Trial, "kind" | "operation">): string {
  if (kind === "health") return "Health check";
  return kind === "lookup" ? `${operation}, its lookup` : operation;
}

/** Tries one operation of the draft as it stands. */
export function TestPane({ connector, text, trials: checked, isSound }: Props) {
  // The pane would otherwise empty at every half-typed line.
  const [trials, setTrials] = useState(checked ?? []);
  if (checked && checked !== trials) setTrials(checked);
  const [chosen, setChosen] = useState<string>();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [problems, setProblems] = useState<Record<string, string>>({});
  const [lookupKey, setLookupKey] = useState("");
  const [last, setLast] = useState<{ attempt: Attempt; result: TrialResult }>();

  function show(result: TrialResult, attempt: Attempt) {
    setLast({ attempt, result });
    if (attempt.confirmed) setLookupKey(attempt.key);
  }
  const { send, busy, problem } = useAnswer(runTest, show);

  const trial = trials.find((each) => nameOf(each) === chosen) ?? trials[0];
  const isOn = connector.health.state !== "off";
  const shown = trial && last && nameOf(last.attempt) === nameOf(trial) ? last : undefined;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!trial || busy || !isSound) return;
    const { kind, operation } = trial;
    const read = readArguments(trial.arguments, typed);
    setProblems(read.problems);
    if (Object.keys(read.problems).length > 0) return;
    const key = kind === "lookup" ? lookupKey.trim() : `test_${randomId().replaceAll("-", "")}`;
    setLast(undefined);
    send({ connector: connector.name, text, kind, operation, args: read.args, key });
  }

  function type(name: string, value: string) {
    setTyped({ ...typed, [name]: value });
    // What is confirmed must be what was rendered.
    if (last?.attempt.kind === "action" && !last.result.sent) setLast(undefined);
  }

  return (
    <section aria-labelledby="test" className="rounded-lg border">
      <div className="flex h-11 items-center gap-2 rounded-t-lg border-b bg-canvas px-3.5">
        <h2 id="test" className="font-semibold">
          Test
        </h2>
        <p className="truncate text-muted text-xs">
          {isOn ? "Tries the draft as it stands." : "It is off, so a request is only rendered."}
        </p>
      </div>
      <div className="@container space-y-3.5 p-3.5">
        {!trial && <p className="text-muted">Once the draft has an operation, you can try it here.</p>}
        {trial && (
          <form onSubmit={submit} className="grid grid-cols-1 gap-x-3 gap-y-3 @xs:grid-cols-2">
            <Labelled id="trial" label="Operation" help={trial.description} className="col-span-full">
              {(control) => (
                <Select {...control} value={nameOf(trial)} onChange={({ target }) => setChosen(target.value)}>
                  {trials.map(nameOf).map((name) => (
                    <option key={name}>{name}</option>
                  ))}
                </Select>
              )}
            </Labelled>
            {trial.arguments.map(({ name, type: kind, required }) => (
              <Labelled
                key={name}
                id={`argument-${name}`}
                label={name}
                note={!required && "Optional"}
                problem={problems[name]}
              >
                {(control) => (
                  <Input
                    {...control}
                    autoComplete="off"
                    spellCheck={false}
                    placeholder={EXAMPLES.get(kind)}
                    value={typed[name] ?? ""}
                    onChange={({ target }) => type(name, target.value)}
                  />
                )}
              </Labelled>
            ))}
            {trial.kind === "lookup" && (
              <Labelled id="lookup-key" label="Key to look for" className="col-span-full">
                {(control) => (
                  <Input
                    {...control}
                    required
                    value={lookupKey}
                    onChange={({ target }) => setLookupKey(target.value)}
                  />
                )}
              </Labelled>
            )}
            <div className="col-span-full">
              <Button type="submit" aria-disabled={busy || !isSound || undefined}>
                {isOn && trial.kind !== "action" ? "Send the request" : "Render the request"}
              </Button>
            </div>
          </form>
        )}
        <Problem>{problem}</Problem>
        <div aria-live="polite" className="empty:hidden">
          {shown && <TrialOutcome result={shown.result} isOutdated={shown.attempt.text !== text} />}
        </div>
        {isOn &&
          trial?.kind === "action" &&
          shown?.attempt.text === text &&
          !shown.result.sent &&
          !shown.result.failure && (
            <SendDialog title={connector.title} trial={trial} attempt={shown.attempt} onResult={show} />
          )}
      </div>
    </section>
  );
}
