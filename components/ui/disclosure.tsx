import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";

/** Keeps what few people need one click down. */
export function Disclosure({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <Collapsible.Root>
      <Collapsible.Trigger className="group flex min-h-6 items-center gap-1 rounded text-left text-muted text-xs hover:text-ink">
        <ChevronRight className="size-3.5 transition-transform group-data-[state=open]:rotate-90" />
        {label}
      </Collapsible.Trigger>
      <Collapsible.Content className="my-2 space-y-2">{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
