import { useRef, useState } from "react";
import { toast } from "sonner";
import { v4 as randomId } from "uuid";
import { instruct } from "@/app/(console)/actions";
import type { Instruction } from "@/lib/core/signal";
import { useAction } from "./use-action";

/** Gives a run instructions, from buttons and from dialogs, of which one is open at a time. */
export function useInstruction(runId: string) {
  const { send, busy, problem, reset } = useAction(instruct);
  const [dialog, setDialog] = useState<Instruction["kind"] | null>(null);
  // Until it is judged, the same instruction keeps its id: however often it is sent, the run takes it once.
  const unjudged = useRef<{ text: string; id: string }>(null);

  function give(instruction: Instruction, confirmation?: string) {
    const text = JSON.stringify(instruction);
    if (unjudged.current?.text !== text) unjudged.current = { text, id: randomId() };
    send({ runId, id: unjudged.current.id, instruction, confirmation }, (refusal) => {
      if (refusal?.code !== "internal") unjudged.current = null;
      if (refusal && refusal.code !== "queued") return;
      if (refusal) toast(refusal.message);
      // Another dialog may have been opened while this answer was on its way.
      setDialog((open) => (open === instruction.kind ? null : open));
      reset();
    });
  }

  return {
    give,
    busy,
    problem,
    dialog,
    /** For the `FormDialog` that gives this kind of instruction. */
    dialogProps: (kind: Instruction["kind"]) => ({
      busy,
      problem,
      open: dialog === kind,
      onOpenChange(open: boolean) {
        if (!busy) reset();
        setDialog(open ? kind : null);
      },
    }),
  };
}
export type Instructing = ReturnType<typeof useInstruction>;
