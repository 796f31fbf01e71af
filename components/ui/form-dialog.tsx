import { Dialog } from "radix-ui";
import type { ComponentProps, KeyboardEvent, ReactNode, SubmitEvent } from "react";
import { Button } from "./button";
import { classes } from "./classes";
import { DialogFrame } from "./dialog-frame";
import { Problem } from "./field";
import { isComposing } from "./keyboard";
import { useHydrated } from "./use-hydrated";

type Props = {
  /** What the button that opens it says. */
  trigger: ReactNode;
  triggerProps?: ComponentProps<typeof Button>;
  title: string;
  description: ReactNode;
  submit: string;
  destructive?: boolean;
  wide?: boolean;
  open: boolean;
  onOpenChange(open: boolean): void;
  /** Gets a way to read each field by its name. */
  onSubmit(field: (name: string) => string): void;
  busy: boolean;
  problem: string | undefined;
  children: ReactNode;
};

/** Asks for what an action needs, and says what it will do, before anything is done. */
export function FormDialog({ open, onOpenChange, onSubmit, busy, ...content }: Props) {
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    // React would pass it on, through the portal, to any form around the button that opened this.
    event.stopPropagation();
    const fields = new FormData(event.currentTarget);
    if (!busy) onSubmit((name) => String(fields.get(name) ?? ""));
  }

  function ignoreStrayEnter(event: KeyboardEvent) {
    if (event.key === "Enter" && (event.repeat || isComposing(event.nativeEvent))) event.preventDefault();
  }

  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      <Dialog.Trigger asChild>
        <Button {...content.triggerProps} disabled={!useHydrated() || content.triggerProps?.disabled}>
          {content.trigger}
        </Button>
      </Dialog.Trigger>
      <DialogFrame title={content.title} description={content.description} wide={content.wide}>
        <form onSubmit={submit} onKeyDown={ignoreStrayEnter} className="mt-4 space-y-4">
          {content.children}
          <div
            className={classes(
              "flex flex-wrap justify-end gap-x-2 gap-y-3",
              // A long diff or form would push the buttons out of sight.
              content.wide && "sticky -bottom-5 -mx-5 -mb-5 border-t bg-overlay px-5 py-3",
            )}
          >
            <div className="min-w-0 flex-1 basis-full empty:hidden">
              <Problem>{content.problem}</Problem>
            </div>
            <Dialog.Close asChild>
              <Button variant="quiet">Go back</Button>
            </Dialog.Close>
            <Button
              type="submit"
              variant={content.destructive ? "destructive" : "primary"}
              aria-disabled={busy || undefined}
              onClick={(event) => event.detail > 1 && event.preventDefault()}
            >
              {content.submit}
            </Button>
          </div>
        </form>
      </DialogFrame>
    </Dialog.Root>
  );
}
