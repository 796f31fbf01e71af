import { useId, useState } from "react";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import { confirms } from "@/lib/services/approvals/confirmation";
import { Amount } from "../ui/amount";
import { DeliberateButton } from "../ui/deliberate-button";
import { Input, Label, Problem } from "../ui/field";
import { KeyHint } from "../ui/key-hint";
import { formKeys } from "./revise/form-keys";

type Props = {
  card: ApprovalCard;
  wanted: string;
  ready: boolean;
  onConfirm(typed: string): void;
  onClose(): void;
};

/** Each approver of a request of the highest tier types its amount. */
export function ConfirmForm({ card, wanted, ready, onConfirm, onClose }: Props) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [isWrong, setWrong] = useState(false);
  const isLast = card.decisions.length + 1 >= card.approversNeeded;

  function submit() {
    if (!confirms(typed, wanted)) setWrong(true);
    else if (ready) onConfirm(typed);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys that are pressed in its controls.
    <div onKeyDown={formKeys(onClose, submit)}>
      <Label htmlFor={id}>
        Type <span className="tabular-nums">{wanted}</span> to confirm{" "}
        <span className="font-normal text-muted">
          · {isLast ? "Yours is the last approval needed" : "A second person must approve too"}
        </span>
      </Label>
      <div className="flex flex-wrap justify-end gap-2">
        <Input
          id={id}
          autoFocus
          autoComplete="off"
          maxLength={100}
          value={typed}
          aria-invalid={isWrong}
          className="min-w-40 flex-1 tabular-nums max-md:basis-full"
          onChange={(event) => {
            setTyped(event.target.value);
            setWrong(false);
          }}
        />
        <DeliberateButton variant="quiet" onPress={onClose}>
          Cancel
        </DeliberateButton>
        <DeliberateButton variant="primary" busy={!ready} onPress={submit}>
          <span>Approve {card.money && <Amount money={card.money} />}</span>
          <KeyHint>Enter</KeyHint>
        </DeliberateButton>
      </div>
      <Problem className="mt-2">{isWrong && `That is not ${wanted}.`}</Problem>
    </div>
  );
}
