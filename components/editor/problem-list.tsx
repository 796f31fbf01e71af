import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import { Badge } from "../ui/badge";
import { counted } from "../ui/counted";
import type { Check } from "./use-check";

export type LineProblem = { line: number; message: string; field?: string };

export function Verdict({
  check: { data, isCurrent, error },
}: {
  check: Check<{ problems: LineProblem[] }>;
}) {
  const problems = data?.problems;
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

type Props<Problem> = { problems: Problem[]; goTo(problem: Problem): void };

export function ProblemList<Problem extends LineProblem>({ problems, goTo }: Props<Problem>) {
  if (problems.length === 0) return null;
  // Two problems may read the same, and once is enough.
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return (
    <ul aria-label="Problems" className="max-h-48 shrink-0 overflow-y-auto rounded-lg bg-bad-soft p-1">
      {[...distinct].map(([key, problem]) => (
        <li key={key}>
          <button
            type="button"
            onClick={() => goTo(problem)}
            className="flex w-full gap-3 rounded-md px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-surface/60"
          >
            <span className="min-w-14 shrink-0 font-medium text-bad tabular-nums">Line {problem.line}</span>
            <span className="wrap-anywhere min-w-0">
              {problem.message} {problem.field && <code className="text-muted text-xs">{problem.field}</code>}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
