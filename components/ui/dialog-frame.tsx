import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { classes } from "./classes";
import { isComposing } from "./keyboard";

type Props = { title: string; description: ReactNode; wide?: boolean; children: ReactNode };

/** What a `Dialog.Root` shows while it is open. */
export function DialogFrame({ title, description, wide, children }: Props) {
  return (
    <Dialog.Portal>
      <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
      <Dialog.Content
        onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
        // Neither the rest of a double click nor a slip may throw away what has been typed.
        onPointerDownOutside={(event) => event.preventDefault()}
        className={classes(
          "fixed inset-x-3 top-3 z-40 mx-auto max-h-[calc(100dvh-1.5rem)] max-w-lg overflow-y-auto",
          "rounded-xl border bg-overlay p-5 shadow-2xl md:top-[10dvh] md:max-h-[85dvh]",
          wide && "max-w-3xl scroll-pb-20",
        )}
      >
        <Dialog.Title className="font-semibold text-[15px]">{title}</Dialog.Title>
        <Dialog.Description className="mt-1.5 text-muted">{description}</Dialog.Description>
        {children}
      </Dialog.Content>
    </Dialog.Portal>
  );
}
