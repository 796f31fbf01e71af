import { type ChangeEvent, useId } from "react";
import { Label, Textarea } from "./field";

const LONGEST = 500;

/** Not the field's `maxLength`, which would silently cut the end off a pasted reason. */
function judge({ target }: ChangeEvent<HTMLTextAreaElement>) {
  const { length } = target.value.trim();
  const tooLong = length > LONGEST ? `Shorten it to ${LONGEST} characters. It has ${length}.` : "";
  target.setCustomValidity(length === 0 ? "Write a few words." : tooLong);
}

/** A person's own words for the record, as a form's field `reason`. */
export function ReasonField({ label, autoFocus }: { label: string; autoFocus?: boolean }) {
  const id = useId();
  return (
    <div>
      <Label htmlFor={id}>
        {label} <span className="font-normal text-muted">· Recorded, and not sent to the customer</span>
      </Label>
      <Textarea id={id} name="reason" rows={2} dir="auto" required autoFocus={autoFocus} onChange={judge} />
    </div>
  );
}
