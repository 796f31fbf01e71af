import { type SubmitEvent, useState } from "react";
import { review } from "@/app/(console)/set-up/actions";
import type { RefundQuestion, RefundReview } from "@/lib/services/set-up/review-refund";
import { useAnswer } from "../live/use-answer";
import { Button } from "../ui/button";
import { Problem } from "../ui/field";
import { useHydrated } from "../ui/use-hydrated";
import { RefundConfirmation } from "./refund-confirmation";
import { TextField } from "./text-field";

export function RefundForm({ previous }: { previous: string | null }) {
  const [question, setQuestion] = useState<RefundQuestion>({ customer: "", order: "", amount: "" });
  const [answer, setAnswer] = useState<{ to: RefundQuestion; review: RefundReview } | null>(null);
  const { send, busy, problem } = useAnswer(review, (result, to) => setAnswer({ to, review: result }));
  const hydrated = useHydrated();
  // An edit withdraws the answer, so that what is confirmed is always what the fields say.
  const reviewed = answer?.to === question && !problem ? answer.review : null;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!busy) send(question);
  }

  const field = (name: keyof RefundQuestion) => ({
    value: question[name],
    disabled: !hydrated,
    autoComplete: "off",
    onChange: ({ target }: { target: HTMLInputElement }) =>
      setQuestion({ ...question, [name]: target.value }),
  });
  return (
    <>
      <form onSubmit={submit} className="space-y-3">
        <div className="grid gap-3 lg:grid-cols-3">
          <TextField
            label="Customer"
            help="Their id at the shop, or email."
            required
            {...field("customer")}
          />
          <TextField label="Order" help="As the shop writes its number." required {...field("order")} />
          <TextField
            label="Amount"
            help="Leave empty for all that is left."
            inputMode="decimal"
            {...field("amount")}
          />
        </div>
        <Problem>{problem}</Problem>
        <Button
          type="submit"
          variant={reviewed ? "secondary" : "primary"}
          disabled={!hydrated}
          aria-disabled={busy || undefined}
        >
          Review the refund
        </Button>
      </form>
      <div aria-live="polite">
        {reviewed && (
          <RefundConfirmation review={reviewed} previous={previous} onPolicyChange={() => send(question)} />
        )}
      </div>
    </>
  );
}
