import type { KeyboardEvent } from "react";
import { isComposing } from "../../ui/keyboard";

/** Escape closes the form from anywhere in it. Enter sends it from a field, and is left alone on a button. */
export function formKeys(close: () => void, submit?: () => void) {
  return (event: KeyboardEvent) => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") close();
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) submit?.();
  };
}

/** In place of a field's `maxLength`, which would silently cut the end off what is pasted. */
export function tooLong(text: string, longest: number): string | undefined {
  const { length } = text.trim();
  return length > longest ? `Shorten it to ${longest} characters. It has ${length}.` : undefined;
}
