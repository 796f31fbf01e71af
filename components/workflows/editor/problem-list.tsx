import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { DraftProblem } from "@/lib/services/workflows/draft";
import { Badge } from "../../ui/badge";
import { counted } from "../words";
import type { Check } from "./use-check";

export function Verdict({ check: { problems, isCurrent, error } }: { check: Check }) {
  if (!problems || !isCurrent) return <Badge icon={CircleDashed}>{error ? "Not checked" : "Checking"}</Badge>;
  if (problems.length > 0)
    return (
      <Badge tone="bad" icon={CircleX}>
        {counted(problems.length, "problem")}
      </Badge>
    );
  return (
    <Badge tone="good" icon={CircleCheck}>
      No problems
    </Badge>
  );
}

type Props = { problems: DraftProblem[]; goToLine(line: number): void };

export function ProblemList({ problems, goToLine }: Props) {
  if (problems.length === 0) return null;
  // Two problems may read the same, and once is enough.
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return (
    <ul aria-label="Problems" className="max-h-48 shrink-0 overflow-y-auto rounded-lg bg-bad-soft p-1">
      {[...distinct].map(([key, { line, message, field }]) => (
        <li key={key}>
          <button
            type="button"
            onClick={() => goToLine(line)}
            className="flex w-full gap-3 rounded-md px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-surface/60"
          >
            <span className="min-w-14 shrink-0 font-medium text-bad tabular-nums">Line {line}</span>
            <span className="wrap-anywhere min-w-0">
              {message} {field && <code className="text-muted text-xs">{field}</code>}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
