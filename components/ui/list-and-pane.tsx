import { ArrowLeft } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { Button } from "./button";
import { classes } from "./classes";
import { ViewLink } from "./link";

// A list on the left and its open item on the right. A narrow screen shows one or the other.

export type RowState = { href: string; open: boolean; hasLeft: boolean };

type RowProps = RowState & {
  title: string;
  amount: ReactNode;
  excerpt?: string;
  /** Stands beside the link, as a checkbox must. */
  control?: ReactElement | false;
  children: ReactNode;
};

export function ListRow({ href, open, hasLeft, title, amount, excerpt, control, children }: RowProps) {
  const item = useRef<HTMLLIElement>(null);
  const hasMounted = useRef(false);
  useEffect(() => {
    // A page can come alive in the middle of a click, and scrolling then would take the row from under it.
    const isPointedAt = !hasMounted.current && item.current?.parentElement?.matches(":hover");
    hasMounted.current = true;
    if (open && !isPointedAt) item.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  return (
    <li ref={item} className="relative border-b">
      {control && <div className="absolute inset-y-0 left-0 flex w-11 justify-center">{control}</div>}
      <ViewLink
        href={href}
        aria-current={open || undefined}
        className={classes(
          "block py-3 -outline-offset-2 hover:bg-hover",
          control ? "pr-4 pl-11 md:pr-5" : "px-4 md:px-5",
          open && "lg:bg-accent-soft lg:shadow-[inset_2px_0_var(--color-primary)] lg:hover:bg-accent-soft",
          hasLeft && "text-muted",
        )}
      >
        <span className="flex items-baseline justify-between gap-3 font-medium">
          <span className="truncate">{title}</span>
          {amount}
        </span>
        {excerpt && <span className="mt-0.5 block truncate text-muted">{excerpt}</span>}
        <span className="mt-1 flex h-5.5 items-center gap-2 text-muted text-xs">{children}</span>
      </ViewLink>
    </li>
  );
}

type PaneProps = { label: string; backHref: string; actions: ReactNode; children: ReactNode };

export function Pane({ label, backHref, actions, children }: PaneProps) {
  return (
    <article
      aria-label={label}
      className="flex flex-col max-md:min-h-[calc(100dvh-5rem)] md:h-view lg:h-full"
    >
      <div className="relative flex-1 md:overflow-y-auto">
        <Button asChild variant="quiet" size="small" className="mt-2 ml-1.5 md:ml-5.5 lg:hidden">
          <ViewLink href={backHref}>
            <ArrowLeft />
            Back to the list
          </ViewLink>
        </Button>
        {children}
      </div>
      {actions}
    </article>
  );
}
