import { Banknote, Users } from "lucide-react";
import { startRefund } from "@/app/(console)/set-up/actions";
import { formatMoney } from "@/lib/core/money";
import type { RefundReview } from "@/lib/services/set-up/review-refund";
import { useAction } from "../live/use-action";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Notice } from "../ui/notice";
import { CurrencyLimitForm } from "./currency-limit-form";

const WHO_APPROVES = [
  "Your policy may pay it at once, with no approval.",
  "It goes to Approvals first, and is paid once you approve it there.",
  "It goes to Approvals first, and is paid once two people approve it there.",
];

type Props = { review: RefundReview; previous: string | null; onPolicyChange(): void };

/** Says what will happen before anything does. */
export function RefundConfirmation({ review, previous, onPolicyChange }: Props) {
  const { send, busy, problem } = useAction(startRefund);
  const { request, money, payer, onePersonLimitMinor } = review;
  const { currency } = money;

  if (review.lacksApprovers) {
    return (
      <Notice tone="waiting" icon={Users} title="This refund needs two approvers, and you are the only one">
        {onePersonLimitMinor === null ? (
          <CurrencyLimitForm currency={currency} onSaved={onPolicyChange} />
        ) : (
          <p>Choose an amount of at most {formatMoney(onePersonLimitMinor, currency)}.</p>
        )}
      </Notice>
    );
  }

  const amount = formatMoney(money.amountMinor, currency);
  const title = payer.staging
    ? `This moves real money, unless ${payer.title} is the staging system that it is marked as`
    : "This moves real money";
  return (
    <Notice tone="waiting" icon={Banknote} title={title}>
      <p>
        {payer.title} will pay <strong className="font-semibold tabular-nums">{amount}</strong> back to{" "}
        {review.customerName} on order {request.order_id}. A refund cannot be undone.{" "}
        {WHO_APPROVES[review.approversNeeded]}
      </p>
      <Problem>{problem}</Problem>
      <DeliberateButton
        variant="primary"
        className="my-1.5"
        busy={busy}
        onPress={() => send({ previous, request })}
      >
        Refund {amount}
      </DeliberateButton>
    </Notice>
  );
}
