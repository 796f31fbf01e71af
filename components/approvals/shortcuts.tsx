import { Keyboard } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { Button } from "../ui/button";
import { DialogFrame } from "../ui/dialog-frame";
import { useShortcut } from "../ui/keyboard";
import { useHydrated } from "../ui/use-hydrated";

const SHORTCUTS: [keys: string[], does: string][] = [
  [["A", "Enter"], "Approve, and go to the next"],
  [["R", "1–5", "Enter"], "Reject with a preset, and go to the next"],
  [["E"], "Edit the amount or the items"],
  [["Q"], "Ask the customer a question"],
  [["Esc"], "Close a form"],
  [["J"], "Down the list"],
  [["K"], "Up the list"],
  [["N"], "To the next that waits on you"],
  [["X"], "Select the open request"],
  [["S"], "Select all, or none"],
  [["B"], "Review the selected, to approve them together"],
  [["/"], "Search"],
  [["?"], "This list"],
];

export function Shortcuts() {
  const [open, setOpen] = useState(false);
  useShortcut("?", () => setOpen(true));
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <Button
          size="small"
          variant="quiet"
          aria-label="Keyboard shortcuts"
          title="Keyboard shortcuts (?)"
          disabled={!useHydrated()}
          className="px-2 max-md:hidden"
        >
          <Keyboard />
        </Button>
      </Dialog.Trigger>
      <DialogFrame
        title="Keyboard shortcuts"
        description="No single key decides, and none works while you type."
      >
        <dl className="my-4 divide-y">
          {SHORTCUTS.map(([keys, does]) => (
            <div key={does} className="flex items-center justify-between gap-4 py-1.5">
              <dt>{does}</dt>
              <dd className="flex gap-1">
                {keys.map((key) => (
                  <kbd
                    key={key}
                    className="min-w-5.5 rounded border border-line-strong px-1.5 text-center font-medium font-sans text-xs/5"
                  >
                    {key}
                  </kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        <Dialog.Close asChild>
          <Button className="ml-auto flex">Close</Button>
        </Dialog.Close>
      </DialogFrame>
    </Dialog.Root>
  );
}
