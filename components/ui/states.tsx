import { type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { classes } from "./classes";

type EmptyProps = {
  icon: LucideIcon;
  title: string;
  level?: "h1" | "h2";
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
};

export function EmptyState({ icon: Icon, title, level: Heading = "h2", children, action }: EmptyProps) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center px-6 py-[18dvh] text-center">
      <div className="grid size-11 place-items-center rounded-xl border bg-canvas text-muted">
        <Icon className="size-5" />
      </div>
      <Heading className="mt-4 font-semibold text-[15px]">{title}</Heading>
      <p className="wrap-anywhere mt-1.5 text-pretty text-muted">{children}</p>
      {action && <div className="mt-5 flex gap-2">{action}</div>}
    </div>
  );
}

const SKELETON_WIDTHS = ["w-2/5", "w-4/5", "w-3/5", "w-11/12", "w-1/2", "w-2/3"];

export function LoadingState() {
  return (
    <div role="status" className="animate-appear space-y-6 p-6">
      <span className="sr-only">Loading</span>
      {SKELETON_WIDTHS.map((width) => (
        <div
          key={width}
          className={classes("h-4 max-w-2xl rounded bg-pressed motion-safe:animate-pulse", width)}
        />
      ))}
    </div>
  );
}

/** Stands in for a query that has no data yet. */
export function Unloaded({ query }: { query: { error: Error | null; refetch(): unknown } }) {
  if (!query.error) return <LoadingState />;
  const action = <Button onClick={() => query.refetch()}>Try again</Button>;
  return (
    <EmptyState icon={TriangleAlert} title="This could not be loaded" action={action}>
      {query.error.message}
    </EmptyState>
  );
}
