import { Eye } from "lucide-react";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import { runLook } from "../runs/run-look";
import { TONES } from "../ui/badge";
import { DeliberateButton } from "../ui/deliberate-button";
import { KeyHint } from "../ui/key-hint";
import { APPROVAL_STATUS, Status } from "../ui/status";
import { stillNeeded } from "./decisions";

const LIST = new Intl.ListFormat("en");

function sentence(card: ApprovalCard): string {
  const who = (wanted: string) =>
    LIST.format(
      card.decisions.filter(({ verdict }) => verdict === wanted).map(({ by, yours }) => (yours ? "you" : by)),
    );
  if (card.status === "APPROVED") return `Approved by ${who("approve")}`;
  if (card.status === "REJECTED") return `Rejected by ${who("reject")}`;
  if (card.status === "EXPIRED") return "Nobody decided in time";
  if (card.status === "WITHDRAWN") return "Withdrawn before it was decided";
  if (card.status === "REPLACED") return "Replaced by a newer request";
  if (card.mayDecide) return `You approved. ${stillNeeded(card)}.`;
  return "Your role can read this request, but not decide it.";
}

type Props = { card: ApprovalCard; openNext?: () => void };

/** Stands where the buttons were, once there is nothing for this person to decide. */
export function Outcome({ card, openNext }: Props) {
  const onlyReading = card.status === "PENDING" && !card.mayDecide;
  const { icon: Icon, tone } = onlyReading
    ? { icon: Eye, tone: "neutral" as const }
    : APPROVAL_STATUS[card.status];
  return (
    <div className="flex min-h-10 items-center gap-2.5 md:min-h-9">
      <Icon className={TONES[tone].text} />
      <div className="flex flex-1 flex-wrap items-center gap-x-3 gap-y-1">
        <p className="font-medium">{sentence(card)}</p>
        {["APPROVED", "WITHDRAWN"].includes(card.status) && card.run.status !== "WAITING_APPROVAL" && (
          <p className="flex items-center gap-1.5 text-muted text-xs">
            The run: <Status look={runLook(card.run)} />
          </p>
        )}
      </div>
      {openNext && (
        <DeliberateButton aria-keyshortcuts="N" onPress={openNext}>
          Next request
          <KeyHint className="text-muted">N</KeyHint>
        </DeliberateButton>
      )}
    </div>
  );
}
