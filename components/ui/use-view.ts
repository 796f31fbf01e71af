import { usePathname, useSearchParams } from "next/navigation";
import { type Params, withParams } from "./address";

/** A screen's filters, tab and selection, which live in its address. Changing them asks the server for no page. */
export function useView() {
  const path = usePathname();
  const params: Params = Object.fromEntries(useSearchParams());
  const addressWith = (changes: Params) => withParams(path, { ...params, ...changes });
  return {
    params,
    addressWith,
    /** For changes as small as a keystroke, which the Back button should pass over. */
    replace(changes: Params) {
      // Not from `params`, which lags a render behind, and would undo a change made just before.
      const current = Object.fromEntries(new URLSearchParams(window.location.search));
      window.history.replaceState(null, "", withParams(path, { ...current, ...changes }));
    },
  };
}
