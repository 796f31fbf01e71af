import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Params } from "./address";
import { classes } from "./classes";
import { Input } from "./field";
import { KeyHint } from "./key-hint";
import { useShortcut } from "./keyboard";
import { useHydrated } from "./use-hydrated";
import { useView } from "./use-view";

/** `widens` is what else a search changes in the address, so that no filter hides what is sought. */
type Props = { label: string; placeholder: string; widens?: Params; className?: string };

/** A list's search, which is `q` in the address. */
export function SearchField({ label, placeholder, widens, className }: Props) {
  const { params, replace } = useView();
  const field = useRef<HTMLInputElement>(null);
  useShortcut("/", () => field.current?.focus());

  // The address lags behind the typing, so it sets the text only when something else has changed it.
  const q = params.q ?? "";
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = q;
  }, [q]);

  return (
    <search className={classes("relative flex w-full items-center", className)}>
      <Search className="pointer-events-none absolute left-2.5 text-muted" />
      <Input
        ref={field}
        aria-label={label}
        placeholder={placeholder}
        maxLength={200}
        defaultValue={q}
        readOnly={!useHydrated()}
        onChange={(event) => replace({ ...widens, q: event.target.value, after: undefined })}
        className="pl-8.5 md:h-8 md:pr-8"
      />
      <KeyHint className="pointer-events-none absolute right-2 text-muted">/</KeyHint>
    </search>
  );
}
