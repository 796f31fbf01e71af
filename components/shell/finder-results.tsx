import { useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { searchQuery } from "../live/queries";
import { RunLine } from "../runs/run-line";
import { withParams } from "../ui/address";
import type { Screen } from "./screens";

const ITEM =
  "flex min-h-10 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-pressed";

export function FinderResults({ screens, go }: { screens: Screen[]; go(address: string): void }) {
  const [text, setText] = useState("");
  const q = text.trim();
  const { data, error } = useQuery({ ...searchQuery(q), enabled: q !== "" });
  const runs = data?.runs ?? [];
  const named = screens.filter(({ label }) => label.toLowerCase().startsWith(q.toLowerCase()));

  const items = [
    ...runs.map((run) => ({ address: `/runs/${run.id}`, content: <RunLine run={run} /> })),
    ...named.map(({ path, label, icon: Icon }) => ({
      address: path,
      content: (
        <>
          <Icon className="text-muted" />
          Go to {label}
        </>
      ),
    })),
  ];
  if (q) {
    const content = <span className="truncate text-muted">Search all runs for “{q}”</span>;
    items.push({ address: withParams("/runs", { q, workflow: "all" }), content });
  }

  // Results come after the typing, so the selection goes back to the top whenever the top changes.
  const top = items[0]?.address;
  const [selection, setSelection] = useState({ top, value: top });
  const nothingFound = data && runs.length === 0 && named.length === 0;

  return (
    <Command
      label="Search"
      shouldFilter={false}
      vimBindings={false}
      loop
      value={selection.top === top ? selection.value : top}
      onValueChange={(value) => setSelection({ top, value })}
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="text-muted" />
        <Command.Input
          value={text}
          onValueChange={setText}
          maxLength={200}
          placeholder="Order number, customer id, run id or provider reference"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted md:text-sm"
        />
      </div>
      <p role="status" className="px-4 pt-3.5 pb-1 text-muted empty:p-0">
        {error?.message}
        {nothingFound && "No run matches. Type the whole number or id."}
      </p>
      <Command.List label="Results" className="max-h-[70dvh] overflow-y-auto p-1.5">
        {items.map(({ address, content }) => (
          <Command.Item key={address} value={address} onSelect={() => go(address)} className={ITEM}>
            {content}
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
