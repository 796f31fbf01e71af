import type { ReactNode } from "react";

type Props = { title: string; aside?: ReactNode; level?: "h2" | "h3"; children: ReactNode };

export function Section({ title, aside, level: Heading = "h2", children }: Props) {
  return (
    <section>
      <div className="mb-2.5 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
        <Heading className="font-semibold">{title}</Heading>
        {aside && <div className="text-muted text-xs">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

/** One entry of a `dl`. */
export function Fact({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="flex items-center gap-1.5 text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-1">{children}</dd>
    </div>
  );
}
