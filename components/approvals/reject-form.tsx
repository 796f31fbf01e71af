import { type KeyboardEvent, useId, useState } from "react";
import { DeliberateButton } from "../ui/deliberate-button";
import { Label, Problem, Textarea } from "../ui/field";
import { KeyHint } from "../ui/key-hint";
import { isComposing } from "../ui/keyboard";

type Props = { longest: number; busy: boolean; onReject(reason: string): void; onCancel(): void };

export function RejectForm({ longest, busy, onReject, onCancel }: Props) {
  const id = useId();
  const [reason, setReason] = useState("");
  const [tried, setTried] = useState(false);

  // Not the field's `maxLength`, which would silently cut the end off a pasted reason.
  const { length } = reason.trim();
  const tooLong = length > longest && `Shorten it to ${longest} characters. It has ${length}.`;
  const missing = tried && length === 0 && "Give the customer a reason.";

  function submit() {
    setTried(true);
    if (length > 0 && !tooLong && !busy) onReject(reason);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") onCancel();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) submit();
  }

  return (
    <div>
      <Label htmlFor={id}>
        Reason <span className="font-normal text-muted">· The customer will read this</span>
      </Label>
      <Textarea
        id={id}
        rows={3}
        dir="auto"
        autoFocus
        value={reason}
        aria-invalid={Boolean(tooLong || missing)}
        onChange={(event) => setReason(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="mt-2.5 flex flex-wrap items-center justify-end gap-2">
        <Problem className="mr-auto">{tooLong || missing}</Problem>
        <DeliberateButton variant="quiet" onPress={onCancel}>
          Cancel
        </DeliberateButton>
        <DeliberateButton variant="destructive" busy={busy} onPress={submit}>
          Reject the request
          <KeyHint>Enter</KeyHint>
        </DeliberateButton>
      </div>
    </div>
  );
}
