import type { ComponentProps } from "react";
import { Button } from "./button";
import { useHydrated } from "./use-hydrated";

type Props = Omit<ComponentProps<typeof Button>, "onClick"> & { onPress(): void; busy?: boolean };

/**
 * A button that only a fresh press works. The rest of a double click, or of a held key, was meant for
 * whatever stood here before.
 */
export function DeliberateButton({ onPress, busy = false, ...props }: Props) {
  return (
    <Button
      disabled={!useHydrated()}
      // Not `disabled`, which would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={(event) => {
        if (event.detail <= 1 && !busy) onPress();
      }}
      onMouseDown={(event) => {
        // Nor may it take the focus from a field that the first click opened.
        if (event.detail > 1) event.preventDefault();
      }}
      onKeyDown={(event) => {
        if (event.repeat && event.key !== "Tab") event.preventDefault();
      }}
      {...props}
    />
  );
}
