import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { Input, Problem, Select } from "../../ui/field";
import type { PolicyDraft } from "../use-policy-draft";
import type { Typed } from "./typed";

// The form is sentences with blanks in them. A blank's label is for those who do not see the sentence.

export type Editing = { draft: PolicyDraft };

const problemId = (path: string) => `problem-${encodeURIComponent(path)}`;

/** Ties a field to what its `Sentence` says is wrong with it. */
export function flagged({ problems }: PolicyDraft, path: string) {
  return problems.has(path) ? { "aria-invalid": true, "aria-describedby": problemId(path) } : {};
}

type SentenceProps = Editing & {
  paths?: string[];
  help?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
};

export function Sentence({ draft, paths = [], help, action, children }: SentenceProps) {
  return (
    <div className="flex items-start gap-2 px-3.5 py-2">
      <div className="min-w-0 flex-1">
        <div className="wrap-anywhere leading-10 md:leading-9">{children}</div>
        {paths.map((path) => (
          <Problem key={path} id={problemId(path)} className="pb-1 text-xs">
            {draft.problems.get(path)}
          </Problem>
        ))}
        {help && <p className="pb-1 text-muted text-xs">{help}</p>}
      </div>
      {action}
    </div>
  );
}

export const IN_LINE = "mx-0.5 inline-block h-9 max-w-full px-2 md:h-7.5";

type BlankProps = Editing &
  Omit<ComponentProps<"input">, "onChange"> & {
    path: string;
    label: string;
    onChange(typed: Typed, text: string): void;
  };

export function Blank({ draft, path, label, onChange, className, ...props }: BlankProps) {
  return (
    <Input
      aria-label={label}
      inputMode="decimal"
      autoComplete="off"
      className={classes(IN_LINE, "w-16 text-right tabular-nums", className)}
      onChange={({ target }) => draft.edit((typed) => onChange(typed, target.value))}
      {...flagged(draft, path)}
      {...props}
    />
  );
}

export function AmountBlank({ currency, ...props }: BlankProps & { currency: string }) {
  return (
    <span className="whitespace-nowrap">
      <span className="text-muted">{currency}</span> <Blank className="w-24" {...props} />
    </span>
  );
}

type FigureName = { [Name in keyof Typed]: string extends Typed[Name] ? Name : never }[keyof Typed];

export function Figure({
  name,
  ...props
}: Editing & { name: FigureName; label: string; placeholder?: string }) {
  return (
    <Blank
      path={name}
      value={props.draft.typed[name]}
      onChange={(typed, text) => {
        typed[name] = text;
      }}
      {...props}
    />
  );
}

type ChoiceProps<Value extends string> = {
  label: string;
  value: Value | "";
  /** Each value with its words. */
  options: Record<Value, string>;
  /** Stands first, while nothing is chosen. */
  prompt?: string;
  onChoose(value: Value): void;
};

export function Choice<Value extends string>({
  label,
  value,
  options,
  prompt,
  onChoose,
}: ChoiceProps<Value>) {
  return (
    <Select
      aria-label={label}
      value={value}
      className={classes(IN_LINE, "field-sizing-content w-auto px-1.5")}
      onChange={({ target }) => onChoose(target.value as Value)}
    >
      {prompt && <option value="">{prompt}</option>}
      {Object.entries<string>(options).map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </Select>
  );
}

export function RemoveButton({ label, onRemove }: { label: string; onRemove(): void }) {
  return (
    <Button
      variant="quiet"
      size="icon"
      aria-label={label}
      title={label}
      className="mt-2 md:mt-1.5"
      // The rest of a double click would fall on the next row's button.
      onClick={(event) => event.detail <= 1 && onRemove()}
    >
      <X />
    </Button>
  );
}
