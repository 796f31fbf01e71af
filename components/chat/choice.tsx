import type { ReactNode } from "react";

type Props = { className: string; onChoose(): void; children: ReactNode };

/** A button that says something. The second click of a double-click may land on the next card, so it never counts. */
export function Choice({ className, onChoose, children }: Props) {
  return (
    <button type="button" className={className} onClick={(event) => event.detail < 2 && onChoose()}>
      {children}
    </button>
  );
}
