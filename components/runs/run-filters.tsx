import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Standing } from "@/lib/core/run-status";
import { countsQuery } from "../live/queries";
import { Badge } from "../ui/badge";
import { Input } from "../ui/field";
import { KeyHint } from "../ui/key-hint";
import { useShortcut } from "../ui/keyboard";
import { ScreenHeader } from "../ui/screen-header";
import { Tabs } from "../ui/tabs";
import { useHydrated } from "../ui/use-hydrated";
import { useView } from "../ui/use-view";

const STANDINGS: [Standing | undefined, string][] = [
  [undefined, "All"],
  ["working", "Working"],
  ["waiting", "Waiting"],
  ["needs_human", "Needs a person"],
  ["succeeded", "Done"],
  ["stopped", "Stopped"],
];

const WORKFLOWS: [string | undefined, string][] = [
  [undefined, "Actions"],
  ["chat", "Chat turns"],
  ["all", "Both"],
];

export function RunFilters() {
  const { params, addressWith } = useView();
  const needPeople = useQuery(countsQuery).data?.runs ?? 0;
  const hydrated = useHydrated();

  const standings = STANDINGS.map(([standing, label]) => {
    // The count is of all runs, so its tab must hide none of them.
    const counted = standing === "needs_human" && hydrated && needPeople > 0;
    return {
      label,
      href: addressWith({ standing, after: undefined, ...(counted && { workflow: "all" }) }),
      current: params.standing === standing,
      badge: counted && <Badge tone="bad">{needPeople}</Badge>,
    };
  });
  const workflows = WORKFLOWS.map(([workflow, label]) => ({
    label,
    href: addressWith({ workflow, after: undefined }),
    current: params.workflow === workflow,
  }));

  return (
    <>
      <ScreenHeader title="Runs">
        <Tabs label="Standing" tabs={standings} />
      </ScreenHeader>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2.5 md:px-5">
        <SearchField />
        <Tabs label="Kind of run" tabs={workflows} />
      </div>
    </>
  );
}

function SearchField() {
  const { params, replace } = useView();
  const field = useRef<HTMLInputElement>(null);
  useShortcut("/", () => field.current?.focus());

  // The address lags behind the typing, so it sets the text only when something else has changed it.
  const q = params.q ?? "";
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = q;
  }, [q]);

  return (
    <search className="relative flex w-full items-center sm:w-88">
      <Search className="pointer-events-none absolute left-2.5 text-muted" />
      <Input
        ref={field}
        aria-label="Search runs"
        placeholder="Order, customer id, run id or reference"
        maxLength={200}
        defaultValue={q}
        readOnly={!useHydrated()}
        onChange={(event) => replace({ q: event.target.value, after: undefined })}
        className="pl-8.5 md:h-8 md:pr-8"
      />
      <KeyHint className="pointer-events-none absolute right-2 text-muted">/</KeyHint>
    </search>
  );
}
