import { useState } from "react";
import type { ParsedWorkflow } from "@/lib/core/workflow-document";
import { Badge } from "../../ui/badge";
import { counted } from "../../ui/counted";
import { Select } from "../../ui/field";
import type { RunsAt } from "../words";

type Props = {
  source: ParsedWorkflow;
  target: ParsedWorkflow;
  runsAt: RunsAt;
  /** Only what was chosen. Any other step keeps its id. */
  mapping: ReadonlyMap<string, string>;
  onChange(mapping: ReadonlyMap<string, string>): void;
};

export function StepMapping({ source, target, runsAt, mapping, onChange }: Props) {
  const isKept = (id: string) => target.steps.some((step) => step.id === id);
  // What needs a decision comes first. The order is then fixed, so that no row moves under the pointer.
  const [steps] = useState(() => {
    const urgency = (id: string) => 2 * Number(runsAt.has(id)) + Number(!isKept(id));
    return source.steps.toSorted((a, b) => urgency(b.id) - urgency(a.id));
  });

  function choose(id: string, counterpart: string) {
    const chosen = new Map(mapping);
    if (counterpart) chosen.set(id, counterpart);
    else chosen.delete(id);
    onChange(chosen);
  }

  return (
    <ul aria-label="Step mapping" className="divide-y border-t">
      {steps.map(({ id, title }) => {
        const runs = runsAt.get(id);
        const counterpart = mapping.get(id) ?? (isKept(id) ? id : "");
        return (
          <li key={id} className="grid grid-cols-1 items-center gap-x-4 gap-y-1.5 py-2 sm:grid-cols-2">
            <div className="flex items-center justify-between gap-2">
              <label htmlFor={`step-${id}`} className="wrap-anywhere min-w-0">
                {title} <code className="block text-muted text-xs">{id}</code>
              </label>
              {runs && (
                <Badge tone={counterpart ? "accent" : "waiting"}>
                  {counted(runs, "run")} {counterpart ? "here" : "would stay"}
                </Badge>
              )}
            </div>
            <Select
              id={`step-${id}`}
              value={counterpart}
              onChange={(event) => choose(id, event.target.value)}
            >
              {!isKept(id) && <option value="">No counterpart</option>}
              {target.steps.map((step) => (
                <option key={step.id} value={step.id}>
                  {step.title} ({step.id})
                </option>
              ))}
            </Select>
          </li>
        );
      })}
    </ul>
  );
}
