import type { ReactNode } from "react";
import { classes } from "./classes";

/** A shortcut, shown only where there is likely to be a keyboard. */
export function KeyHint({ children, className }: { children: ReactNode; className?: string }) {
  return (
    <span aria-hidden className={classes("hidden md:inline-flex", className)}>
      <kbd className="h-[18px] min-w-[18px] rounded border border-current/30 px-1 text-center font-medium font-sans text-[11px]/4">
        {children}
      </kbd>
    </span>
  );
}
