"use client";

import { type SubmitEvent, useState } from "react";
import { toast } from "sonner";
import { save } from "@/app/(console)/settings/time-zone/actions";
import type { TimeZoneView } from "@/lib/services/books/time-zone";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { Labelled } from "../ui/labelled";
import { useHydrated } from "../ui/use-hydrated";
import { SettingsHeader } from "./settings-header";

const HELP =
  "Days on the Overview, months in the books and the daily cap on automatic refunds all begin at midnight here. Closed months stay as they were signed, and the next begins where the last ended.";

export function TimeZoneScreen({ view }: { view: TimeZoneView }) {
  const [chosen, setChosen] = useState(view.timeZone);
  const { send, busy, problem } = useAction(save);
  const hydrated = useHydrated();
  const own = hydrated ? Intl.DateTimeFormat().resolvedOptions().timeZone : chosen;
  const offersOwn = own !== chosen && view.choices.includes(own);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!busy)
      send({ time_zone: chosen }, (refusal) => !refusal && toast.success(`Days now follow ${chosen}.`));
  }

  return (
    <>
      <SettingsHeader path="/settings/time-zone" />
      <form onSubmit={submit} className="max-w-xl space-y-4 px-4 py-6 md:px-5">
        <Labelled id="time-zone" label="The shop’s time zone" help={HELP} problem={problem}>
          {(control) => (
            <Select
              value={chosen}
              disabled={!hydrated}
              onChange={({ target }) => setChosen(target.value)}
              {...control}
            >
              {view.choices.map((zone) => (
                <option key={zone} value={zone}>
                  {zone.replaceAll("_", " ")}
                </option>
              ))}
            </Select>
          )}
        </Labelled>
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" disabled={!hydrated} aria-disabled={busy || undefined}>
            Save
          </Button>
          {offersOwn && (
            <Button variant="quiet" onClick={() => setChosen(own)}>
              Choose this browser’s: {own}
            </Button>
          )}
        </div>
      </form>
    </>
  );
}
