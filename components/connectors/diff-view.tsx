import type { DiffLine } from "@/lib/services/connectors/diff";
import { classes } from "../ui/classes";

const LOOKS = {
  added: { Tag: "ins", mark: "+", fill: "bg-good-soft" },
  removed: { Tag: "del", mark: "−", fill: "bg-bad-soft" },
  kept: { Tag: "span", mark: "", fill: "text-muted" },
} as const;

export function DiffView({ diff }: { diff: DiffLine[][] }) {
  if (diff.length === 0)
    return <p className="rounded-lg border bg-canvas p-4 text-muted">Nothing differs.</p>;
  return (
    <figure aria-label="Changes" className="divide-y overflow-hidden rounded-lg border font-mono text-xs/5">
      {diff.map((hunk) => (
        <div key={hunk[0]?.line} className="py-1">
          {hunk.map(({ change, line, text }) => {
            const { Tag, mark, fill } = LOOKS[change];
            return (
              <div key={`${change} ${line}`} className={classes("flex pr-3", fill)}>
                <span className="w-10 shrink-0 select-none text-right text-muted">{line}</span>
                <span className="w-6 shrink-0 select-none text-center">{mark}</span>
                <Tag className="wrap-anywhere min-w-0 whitespace-pre-wrap no-underline">{text}</Tag>
              </div>
            );
          })}
        </div>
      ))}
    </figure>
  );
}
