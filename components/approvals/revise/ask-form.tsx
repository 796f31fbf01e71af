import { useId, useState } from "react";
import { v4 as randomId } from "uuid";
import { ask } from "@/app/(console)/approvals/revise-actions";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import { useAction } from "../../live/use-action";
import { DeliberateButton } from "../../ui/deliberate-button";
import { Problem, Textarea } from "../../ui/field";
import { KeyHint } from "../../ui/key-hint";
import { Labelled } from "../../ui/labelled";
import { formKeys, tooLong } from "./form-keys";
import { Unavailable } from "./unavailable";

export function AskForm({ card, onClose }: { card: ApprovalCard; onClose(): void }) {
  // One id for the form's life, so that trying again after a lost reply asks once.
  const [id] = useState(() => randomId());
  const [mayAsk] = useState(card.revision.questionsLeft > 0);
  const fieldId = useId();
  const [text, setText] = useState("");
  const [tried, setTried] = useState(false);
  const { send, busy, problem } = useAction(ask);
  const isEmpty = text.trim() === "";
  const fault = tried && isEmpty ? "Write the question." : tooLong(text, card.revision.longestQuestion);

  function submit() {
    setTried(true);
    if (isEmpty || fault || busy) return;
    send({ approvalId: card.id, id, text }, (refusal) => refusal ?? onClose());
  }

  if (!mayAsk) {
    return (
      <Unavailable onClose={onClose}>
        The customer has been asked as many questions as one request allows. Go on in Conversations.
      </Unavailable>
    );
  }
  return (
    <form aria-label="Ask the customer" onKeyDown={formKeys(onClose, submit)}>
      <Labelled
        id={fieldId}
        label="Question"
        note="The customer will read this"
        help="The request keeps its deadline, and can still be decided meanwhile."
        problem={fault}
      >
        {(control) => (
          <Textarea
            {...control}
            rows={3}
            dir="auto"
            autoFocus
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
      </Labelled>
      <div className="mt-2.5 flex flex-wrap items-center justify-end gap-2">
        <Problem className="mr-auto">{problem}</Problem>
        <DeliberateButton variant="quiet" onPress={onClose}>
          Cancel
        </DeliberateButton>
        <DeliberateButton variant="primary" busy={busy} onPress={submit}>
          Send the question
          <KeyHint>Enter</KeyHint>
        </DeliberateButton>
      </div>
    </form>
  );
}
