import { useState } from "react";
import type { Refusal } from "@/app/(console)/staff-action";
import { useAction } from "../live/use-action";

/** An action behind a `FormDialog`, which closes once it is done. */
export function useDialogAction<Input>(action: (input: Input) => Promise<Refusal | null>) {
  const [open, setOpen] = useState(false);
  const { send, busy, problem, reset } = useAction(async (input: Input) => {
    const refusal = await action(input);
    // At once, or the dialog would show the state that it has just brought about.
    if (!refusal) setOpen(false);
    return refusal;
  });

  function onOpenChange(opened: boolean) {
    if (opened) reset();
    setOpen(opened);
  }
  return { send, dialog: { open, onOpenChange, busy, problem } };
}
