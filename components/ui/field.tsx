import type { ComponentProps } from "react";
import { classes } from "./classes";

// A phone zooms in on a field whose text is smaller than 16px.
const FIELD = classes(
  "w-full rounded-md border border-line-strong bg-surface px-3 text-base shadow-xs md:text-sm",
  "placeholder:text-muted focus-visible:-outline-offset-1 disabled:bg-canvas aria-invalid:border-bad",
);

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={classes(FIELD, "h-10 md:h-9", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea className={classes(FIELD, "block resize-none py-2", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return <select className={classes(FIELD, "h-10 min-w-0 truncate px-2 md:h-9", className)} {...props} />;
}

/** A checkbox, or a radio button, with its words. */
export function Tick({ children, type = "checkbox", ...props }: ComponentProps<"input">) {
  return (
    <label className="flex min-h-6 cursor-pointer items-start gap-2.5 py-0.5">
      <input type={type} className="mt-0.5 size-4 shrink-0 accent-primary" {...props} />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </label>
  );
}

export function Label({ className, htmlFor, children }: ComponentProps<"label">) {
  return (
    <label htmlFor={htmlFor} className={classes("mb-1.5 block font-medium", className)}>
      {children}
    </label>
  );
}

/** Why something that was asked for was not done. */
export function Problem({ className, ...props }: ComponentProps<"p">) {
  return props.children ? <p role="alert" className={classes("text-bad", className)} {...props} /> : null;
}
