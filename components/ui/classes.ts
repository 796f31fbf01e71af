import { type ClassValue, clsx } from "clsx";
import { twMerge } from "tailwind-merge";

/** Joins class names. Of two that set the same property, the later wins. */
export function classes(...names: ClassValue[]): string {
  return twMerge(clsx(names));
}
