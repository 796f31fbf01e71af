import { ArrowRightLeft } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import type { ParsedWorkflow } from "@/lib/core/workflow-document";
import type { WorkflowList } from "@/lib/services/workflows/list";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { counted } from "../../ui/counted";
import { useHydrated } from "../../ui/use-hydrated";
import { useView } from "../../ui/use-view";
import type { RunsAt } from "../words";
import { MoveForm } from "./move-form";
import { MoveOutcome } from "./move-outcome";

type Props = { list: WorkflowList; from: number; source: ParsedWorkflow; runsAt: RunsAt };

/** Asks for a mapping, and then shows what came of it. The move's id is in the address, to survive a reload. */
export function MoveDialog({ list, from, source, runsAt }: Props) {
  const { params, replace } = useView();
  const [asking, setAsking] = useState(false);
  const hydrated = useHydrated();
  const unfinished = [...runsAt.values()].reduce((sum, runs) => sum + runs, 0);

  function setOpen(open: boolean) {
    setAsking(open);
    replace({ move: undefined });
  }

  return (
    <Dialog.Root open={asking || params.move !== undefined} onOpenChange={setOpen}>
      {unfinished > 0 && (
        <Dialog.Trigger asChild>
          <Button size="small" className="md:ml-auto" disabled={!hydrated}>
            <ArrowRightLeft />
            Move {counted(unfinished, "unfinished run")}…
          </Button>
        </Dialog.Trigger>
      )}
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          // A slip must not throw away a mapping.
          onPointerDownOutside={(event) => event.preventDefault()}
          className={classes(
            "fixed inset-x-3 top-3 z-40 mx-auto flex max-h-[calc(100dvh-1.5rem)] max-w-2xl flex-col",
            "overflow-hidden rounded-xl border bg-overlay shadow-2xl md:top-[6dvh] md:max-h-[88dvh]",
          )}
        >
          <Dialog.Title className="border-b px-5 py-3.5 font-semibold text-[15px]">
            Move runs from version {from}
          </Dialog.Title>
          {params.move ? (
            <MoveOutcome id={params.move} />
          ) : (
            <MoveForm
              {...{ list, from, source, runsAt, unfinished }}
              onAsked={(id) => replace({ move: id })}
            />
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
