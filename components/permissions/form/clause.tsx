import type { ReactNode } from "react";
import { Problem, Tick } from "../../ui/field";
import type { Editing } from "./draft";

/** One part of the sentence, with its opening words in the margin. */
export function Clause({ words, children }: { words: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0 border-t pt-4">
      <legend className="float-left font-medium max-sm:mb-2 max-sm:w-full sm:w-24 sm:pt-0.5">{words}</legend>
      <div className="space-y-2 max-sm:clear-left sm:ml-24">{children}</div>
    </fieldset>
  );
}

const problemId = (path: string) => `problem-${path}`;

/** Ties a field to its `ProblemAt`. */
export function flagged({ problemAt }: Editing, path: string) {
  return problemAt(path) ? { "aria-invalid": true, "aria-describedby": problemId(path) } : {};
}

export function ProblemAt({ editing, path }: { editing: Editing; path: string }) {
  return <Problem id={problemId(path)}>{editing.problemAt(path)}</Problem>;
}

type TicksProps<Value> = {
  editing: Editing;
  path: string;
  options: (readonly [Value, string])[];
  chosen: Value[];
  onChange(chosen: Value[]): void;
  className: string;
};

export function Ticks<Value extends string>({
  editing,
  path,
  options,
  chosen,
  onChange,
  className,
}: TicksProps<Value>) {
  const toggle = (value: Value) =>
    onChange(chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value]);
  return (
    <>
      <div className={className}>
        {options.map(([value, label]) => (
          <Tick
            key={value}
            checked={chosen.includes(value)}
            onChange={() => toggle(value)}
            {...flagged(editing, path)}
          >
            {label}
          </Tick>
        ))}
      </div>
      <ProblemAt editing={editing} path={path} />
    </>
  );
}

type OneOfProps<Value> = {
  name: string;
  options: [Value, string][];
  chosen: Value;
  onChange(chosen: Value): void;
};

export function OneOf<Value>({ name, options, chosen, onChange }: OneOfProps<Value>) {
  return (
    <div className="flex flex-wrap gap-x-5">
      {options.map(([value, label]) => (
        <Tick
          key={label}
          type="radio"
          name={name}
          checked={value === chosen}
          onChange={() => onChange(value)}
        >
          {label}
        </Tick>
      ))}
    </div>
  );
}
