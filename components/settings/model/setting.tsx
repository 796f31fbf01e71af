import type { ComponentProps } from "react";
import { Input } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { problemWith } from "./read-form";

type Props = ComponentProps<"input"> & { name: string; label: string; help?: string; refusal?: string };

export function Setting({ name, label, help, refusal, className, ...props }: Props) {
  return (
    <Labelled id={name} label={label} help={help} problem={problemWith(name, refusal)} className={className}>
      {(control) => (
        <Input name={name} autoComplete="off" spellCheck={false} required {...control} {...props} />
      )}
    </Labelled>
  );
}
