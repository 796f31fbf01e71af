import type { ReactNode } from "react";
import { classes } from "./classes";

export type Control = {
  id: string;
  "aria-describedby": string;
  "aria-invalid": true | undefined;
};

type Props = {
  id: string;
  label: string;
  /** A word or two after the label. */
  note?: ReactNode;
  action?: ReactNode;
  help?: ReactNode;
  problem?: string;
  className?: string;
  children(control: Control): ReactNode;
};

/** A control with its label, and under it what is wrong with it, or else its help. */
export function Labelled({ id, label, note, action, help, problem, className, children }: Props) {
  return (
    <div className={classes("min-w-0", className)}>
      <div className="mb-1 flex min-h-6 items-center gap-2">
        <label htmlFor={id} className="wrap-anywhere font-medium">
          {label}
        </label>
        <span className="mr-auto text-muted text-xs">{note}</span>
        {action}
      </div>
      {children({ id, "aria-describedby": `${id}-help`, "aria-invalid": problem ? true : undefined })}
      <p
        id={`${id}-help`}
        className={classes("wrap-anywhere mt-1.5 text-xs empty:hidden", problem ? "text-bad" : "text-muted")}
      >
        {problem || help}
      </p>
    </div>
  );
}
