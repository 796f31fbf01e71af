import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False in the server's HTML, where no handler listens yet and the reader's time zone is unknown. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
