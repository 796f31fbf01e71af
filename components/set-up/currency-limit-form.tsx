import type { SubmitEvent } from "react";
import { setLimit } from "@/app/(console)/set-up/actions";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { TextField } from "./text-field";

export function CurrencyLimitForm({ currency, onSaved }: { currency: string; onSaved(): void }) {
  const { send, busy, problem } = useAction(setLimit);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const limit = String(new FormData(event.currentTarget).get("limit"));
    if (!busy) send({ currency, limit }, (refusal) => !refusal && onSaved());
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
