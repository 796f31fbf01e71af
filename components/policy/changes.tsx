import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { PolicyChange } from "@/lib/services/policy/sentences";
import { classes } from "../ui/classes";
import { Notice } from "../ui/notice";

export function Changes({ changes, className }: { changes: PolicyChange[]; className?: string }) {
  return (
    <ul aria-label="Changes" className={classes("wrap-anywhere space-y-2.5", className)}>
      {changes.map(({ key, before, after }) => (
        <li key={key} className="grid grid-cols-[3.75rem_minmax(0,1fr)] items-baseline">
          {after && (
            <>
              <span className="text-muted text-xs">{before ? "New" : "Added"}</span>
              <span className="font-medium">{after}</span>
            </>
          )}
          {before && (
            <>
              <span className="text-muted text-xs">{after ? "Old" : "Removed"}</span>
              <span className={classes(after && "text-muted")}>{before}</span>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

/** `children` says what follows from that. */
export function Loosened({ loosenings, children }: { loosenings: string[]; children?: ReactNode }) {
  if (loosenings.length === 0) return null;
  return (
    <Notice tone="doubt" icon={TriangleAlert} title="This lets more money out with fewer people">
      <ul className="list-disc pl-4">
        {[...new Set(loosenings)].map((loosening) => (
          <li key={loosening}>{loosening}.</li>
        ))}
      </ul>
      {children && <p>{children}</p>}
    </Notice>
  );
}
