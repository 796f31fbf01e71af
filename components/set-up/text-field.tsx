import { type ComponentProps, useId } from "react";
import { Input, Label, Problem } from "../ui/field";

type Props = ComponentProps<"input"> & { label: string; help?: string; problem?: string };

/** A problem takes the place of the help. */
export function TextField({ label, help, problem, ...props }: Props) {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div className="min-w-0">
      <Label htmlFor={id}>{label}</Label>
      <Input id={id} aria-invalid={problem !== undefined} aria-describedby={noteId} {...props} />
      <div id={noteId} className="mt-1.5 text-xs empty:hidden">
        {problem ? <Problem>{problem}</Problem> : help && <p className="text-muted">{help}</p>}
      </div>
    </div>
  );
}
