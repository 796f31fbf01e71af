import { Hourglass } from "lucide-react";
import { Notice } from "../ui/notice";

/** A worker usually takes an instruction at once, so this appears late enough not to flicker. */
export function WaitingInstructions({ count }: { count: number }) {
  if (count === 0) return null;
  const title = count === 1 ? "An instruction is queued" : `${count} instructions are queued`;
  return (
    <div className="animate-appear">
      <Notice tone="neutral" icon={Hourglass} title={title}>
        <p>A worker will carry it out or refuse it, and the history will say which.</p>
      </Notice>
    </div>
  );
}
