import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useState, useTransition } from "react";
import { classes } from "../ui/classes";
import { KeyHint } from "../ui/key-hint";
import { isComposing, useShortcut } from "../ui/keyboard";
import { Progress } from "../ui/link";
import { useHydrated } from "../ui/use-hydrated";
import { FinderResults } from "./finder-results";
import type { Screen } from "./screens";

export function Finder({ screens }: { screens: Screen[] }) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [navigating, startNavigating] = useTransition();
  const onMac = useHydrated() && navigator.userAgent.includes("Mac");
  useShortcut("k", () => setOpen(!open), { command: true });

  function go(address: string) {
    setOpen(false);
    startNavigating(() => router.push(address));
  }

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      {navigating && <Progress />}
      <Dialog.Trigger
        aria-keyshortcuts="Control+K Meta+K"
        className={classes(
          "flex h-9 shrink-0 items-center gap-2.5 rounded-md px-2 text-muted",
          "hover:text-ink max-md:order-1 md:mb-2 md:h-8 md:border md:bg-surface md:px-[7px] md:shadow-xs",
        )}
      >
        <Search />
        <span className="max-md:sr-only">Search</span>
        <KeyHint className="ml-auto">{onMac ? "⌘K" : "Ctrl K"}</KeyHint>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
          className="fixed inset-x-3 top-3 z-40 mx-auto max-w-xl overflow-hidden rounded-xl border bg-overlay shadow-2xl md:top-[16dvh]"
        >
          <Dialog.Title className="sr-only">Search</Dialog.Title>
          <FinderResults screens={screens} go={go} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
