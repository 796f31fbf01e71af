import type { SubmitEvent } from "react";
import { toast } from "sonner";
import { setLimit } from "@/app/(console)/set-up/actions";
import { useAnswer } from "../live/use-answer";
import { Button } from "../ui/button";
import { TextField } from "./text-field";

export function CurrencyLimitForm({ currency, onSaved }: { currency: string; onSaved(): void }) {
  const { send, busy, problem } = useAnswer(setLimit, ({ outcome }) => {
    if (outcome === "proposed")
      toast("Proposed. Another lead or admin must confirm it on the Policy screen.");
    else onSaved();
  });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const limit = String(new FormData(event.currentTarget).get("limit"));
    if (!busy) send({ currency, limit });
  }

  return (
    <form onSubmit={submit} className="space-y-3 pb-1.5">
      <p>
        The policy has no limit for {currency} yet. Set one, which then holds for every refund in {currency}.
        Each will still need a person.
      </p>
      <TextField
        label={`The most that one person may approve, in ${currency}`}
        name="limit"
        inputMode="decimal"
        autoComplete="off"
        className="max-w-48"
        required
        problem={problem}
      />
      <Button type="submit" aria-disabled={busy || undefined}>
        Save the limit
      </Button>
    </form>
  );
}
