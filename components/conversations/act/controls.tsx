import type { ComponentProps } from "react";
import { Input, Select } from "../../ui/field";
import { Labelled } from "../../ui/labelled";

type Named = { name: string; label: string };

export type Option = [value: string, label: string];

export function Choose({
  label,
  options,
  ...props
}: Named & ComponentProps<"select"> & { options: Option[] }) {
  return (
    <Labelled id={`action-${props.name}`} label={label}>
      {(control) => (
        <Select {...control} {...props}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </Select>
      )}
    </Labelled>
  );
}

export function TextField({ label, className, ...props }: Named & ComponentProps<"input">) {
  return (
    <Labelled id={`action-${props.name}`} label={label} className={className}>
      {(control) => <Input autoComplete="off" {...control} {...props} />}
    </Labelled>
  );
}
