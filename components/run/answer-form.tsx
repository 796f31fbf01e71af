import { type SubmitEvent, useId, useState } from "react";
import { answer } from "@/app/(console)/actions";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { Input, Label, Problem } from "../ui/field";
import { useHydrated } from "../ui/use-hydrated";

/** For a customer who has answered by some other way than the chat. */
export function AnswerForm({ runId, interruptId }: { runId: string; interruptId: string }) {
  const id = useId();
  const [orderId, setOrderId] = useState("");
  const { send, busy, problem } = useAction(answer);
  const hydrated = useHydrated();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    send({ runId, interruptId, orderId });
  }

  return (
    <form onSubmit={submit}>
      <Label htmlFor={id} className="font-normal">
        If they have told you, enter the order number exactly as the shop shows it
      </Label>
      <div className="flex max-w-sm gap-2">
        <Input
          id={id}
          required
          pattern=".*\S.*"
          maxLength={200}
          autoComplete="off"
          readOnly={!hydrated}
          value={orderId}
          onChange={(event) => setOrderId(event.target.value)}
        />
        <Button type="submit" variant="primary" disabled={busy || !hydrated}>
          Continue the run
        </Button>
      </div>
      <Problem className="mt-2">{problem}</Problem>
    </form>
  );
}
