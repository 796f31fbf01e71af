import { TriangleAlert } from "lucide-react";
import { useId, useState } from "react";
import { formatMoney } from "@/lib/core/money";
import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import type { Instructing } from "../live/use-instruction";
import { Input, Label } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Notice } from "../ui/notice";
import { ReasonField } from "../ui/reason-field";

type Props = { outcome: OutcomeDetail; instructing: Instructing };

const TAKES_TWO =
  "It took two people to approve, so nothing happens until another lead or admin confirms this. ";

export function NotSentDialog({ outcome, instructing: { give, dialogProps } }: Props) {
  const id = useId();
  const { key, confirmation, takesTwo } = outcome;
  const dialog = dialogProps("not_sent");
  // A person vouches for the sends that they had seen, and not for one made while they typed.
  const [sends, setSends] = useState(outcome.sends);
  if (!dialog.open && sends !== outcome.sends) setSends(outcome.sends);

  return (
    <FormDialog
      {...dialog}
      trigger="Declare not sent"
      title="Declare that it was not sent"
      description={`${takesTwo ? TAKES_TWO : ""}${whatFollows(outcome)}`}
      submit={takesTwo ? "Ask a second person" : "Declare not sent"}
      destructive
      onSubmit={(field) =>
        give({ kind: "not_sent", key, sends, reason: field("reason") }, field("confirmation"))
      }
    >
      <NotSentRisk outcome={outcome} />
      <ReasonField label="How you know" />
      <div>
        <Label htmlFor={id}>Type {confirmation} to confirm</Label>
        <Input id={id} name="confirmation" required autoComplete="off" spellCheck={false} />
      </div>
    </FormDialog>
  );
}

export function whatFollows({ money }: OutcomeDetail): string {
  const next = money
    ? "the amount is freed, and money goes out again only with a new approval."
    : "the run sends it afresh.";
  return `The provider is asked once more. Unless that finds it, ${next}`;
}

export function NotSentRisk({ outcome: { money } }: { outcome: OutcomeDetail }) {
  const risk = money
    ? `If you are wrong, the customer can be paid ${formatMoney(money.amountMinor, money.currency)} twice`
    : "If you are wrong, it can be sent twice";
  return (
    <Notice tone="bad" icon={TriangleAlert} title={risk}>
      <p>Go on only if you have checked the provider’s own records, and it is not there.</p>
    </Notice>
  );
}
