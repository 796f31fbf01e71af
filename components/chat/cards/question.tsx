import type { ReactNode } from "react";
import type { Said } from "@/lib/after-sales/chat/messages";
import { CHOICES } from "@/lib/after-sales/wording/choices";
import { Choice } from "../choice";
import { useLocale } from "../labels";

// The parts of a card that can be answered.

/** `card` is the sequence by which an answer names it. */
export type Asking = { card: number; busy: boolean; say(said: Said): void };

type Props = { label: string; asking: Asking; onSubmit?(fields: FormData): void; children: ReactNode };

export function Question({ label, asking, onSubmit, children }: Props) {
  return (
    <form
      className="question"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(new FormData(event.currentTarget));
      }}
    >
      <fieldset className="card" aria-label={label} disabled={asking.busy} tabIndex={-1}>
        {children}
      </fieldset>
    </form>
  );
}

type ActionsProps = { submit: string; others: ("other_order" | "skip" | "dismiss")[]; asking: Asking };

export function Actions({ submit, others, asking }: ActionsProps) {
  const words = CHOICES[useLocale()];
  return (
    <div className="actions">
      {/* As for a Choice, the second click of a double-click never counts. */}
      <button
        type="submit"
        className="button primary"
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {submit}
      </button>
      {others.map((type) => (
        <Choice key={type} className="button" onChoose={() => asking.say({ type, card: asking.card })}>
          {words[type]}
        </Choice>
      ))}
    </div>
  );
}

export function SkipRow({ asking }: { asking: Asking }) {
  return (
    <Choice className="row order muted" onChoose={() => asking.say({ type: "skip", card: asking.card })}>
      {CHOICES[useLocale()].skip}
    </Choice>
  );
}

type SelectProps = {
  label: string;
  /** Shown until something is chosen. */
  prompt?: string;
  required?: boolean;
  options: { id: string; label: string }[];
  value: string;
  onChange(id: string): void;
};

export function Select({ label, prompt, required, options, value, onChange }: SelectProps) {
  return (
    <label className="field">
      <span className="small muted">{label}</span>
      <select required={required} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {prompt && (
          <option value="" disabled>
            {prompt}
          </option>
        )}
        {options.map((option) => (
          <option key={option.id} value={option.id}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}
