import { useEffect, useEffectEvent } from "react";

/** Safari ends a composition before it reports the key that ended it, which then has only this code to show. */
const IME_KEY_CODE = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** Where a letter is text, or picks an item. */
const TAKES_KEYS =
  "input:not([type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]";

type Options = {
  /** Needs Ctrl or Cmd. That types nothing, so it works in a field too. */
  command?: boolean;
  /** Goes on firing while the key is held. */
  repeats?: boolean;
};

export function useShortcut(
  key: string,
  act: () => void,
  { command = false, repeats = false }: Options = {},
) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // A browser that fills in a form sends events without a key.
    if (event.key?.toLowerCase() !== key || isComposing(event) || event.altKey) return;
    if ((event.ctrlKey || event.metaKey) !== command) return;
    if (!command && event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    event.preventDefault();
    if (repeats || !event.repeat) act();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
