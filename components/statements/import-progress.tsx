import { counted } from "../ui/counted";
import type { Step } from "./send-file";

function describe(step: Step): { words: string; share?: number } | null {
  switch (step.stage) {
    case "sending":
      return step.done < step.total
        ? { words: "Sending the file", share: step.done / step.total }
        : { words: "Checking the file" };
    case "checking":
      return { words: `Checked ${counted(step.rows, "row")}` };
    case "matching":
      return {
        words: `Sorted ${step.done.toLocaleString("en")} of ${counted(step.total, "line")}`,
        share: step.done / step.total,
      };
    default:
      return null;
  }
}

const bringIntoSight = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function ImportProgress({ step }: { step: Step }) {
  const progress = describe(step);
  if (!progress) return null;
  return (
    <div ref={bringIntoSight}>
      <p className="text-muted text-xs tabular-nums">{progress.words}</p>
      <progress aria-label="Import" value={progress.share} className="h-2 w-full accent-primary" />
    </div>
  );
}
