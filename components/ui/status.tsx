import {
  Ban,
  Bot,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleQuestionMark,
  CircleSlash,
  CircleX,
  Clock,
  Hand,
  LifeBuoy,
  type LucideIcon,
  MessageCircleQuestionMark,
  OctagonPause,
  Pause,
  RefreshCw,
  TimerOff,
  Undo2,
  UserRound,
} from "lucide-react";
import type { EffectStatus } from "@/lib/core/effect";
import type { RunStatus } from "@/lib/core/run-status";
import type { Settlement } from "@/lib/core/tool";
import type { ApprovalStatus, Holder } from "@/lib/platform/db/generated/enums";
import { Badge, type Tone } from "./badge";

// The one label, colour and icon of every status.

export type Look = { label: string; tone: Tone; icon: LucideIcon };

export const RUN_STATUS: Record<RunStatus, Look> = {
  NEW: { label: "Queued", tone: "neutral", icon: CircleDashed },
  COLLECTING: { label: "Reading", tone: "accent", icon: CircleDot },
  DECIDING: { label: "Deciding", tone: "accent", icon: CircleDot },
  EXECUTING: { label: "Sending", tone: "accent", icon: CircleDot },
  VERIFYING: { label: "Verifying", tone: "accent", icon: CircleDot },
  WAITING_APPROVAL: { label: "Waiting for approval", tone: "waiting", icon: Clock },
  WAITING_INPUT: { label: "Waiting for an answer", tone: "waiting", icon: MessageCircleQuestionMark },
  WAITING_TIMER: { label: "Waiting for its time", tone: "waiting", icon: Clock },
  WAITING_RELEASE: { label: "Held: money is stopped", tone: "waiting", icon: OctagonPause },
  PAUSED: { label: "Paused", tone: "waiting", icon: Pause },
  RETRY_WAIT: { label: "Retrying", tone: "doubt", icon: RefreshCw },
  RECONCILING: { label: "Outcome unknown", tone: "doubt", icon: CircleQuestionMark },
  NEEDS_HUMAN: { label: "Needs a person", tone: "bad", icon: Hand },
  SUCCEEDED: { label: "Done", tone: "good", icon: CircleCheck },
  DECLINED: { label: "Declined", tone: "neutral", icon: CircleSlash },
  FAILED: { label: "Failed", tone: "bad", icon: CircleX },
  CANCELLED: { label: "Cancelled", tone: "neutral", icon: Ban },
};

export const APPROVAL_STATUS: Record<ApprovalStatus, Look> = {
  PENDING: RUN_STATUS.WAITING_APPROVAL,
  APPROVED: { label: "Approved", tone: "good", icon: CircleCheck },
  REJECTED: { label: "Rejected", tone: "neutral", icon: CircleSlash },
  WITHDRAWN: { label: "Withdrawn", tone: "neutral", icon: Ban },
  REPLACED: { label: "Replaced", tone: "neutral", icon: Ban },
  EXPIRED: { label: "Expired", tone: "neutral", icon: TimerOff },
};

export const EFFECT_STATUS: Record<EffectStatus, Look> = {
  STARTED: RUN_STATUS.EXECUTING,
  UNKNOWN: RUN_STATUS.RECONCILING,
  SUCCEEDED: { label: "Accepted", tone: "good", icon: CircleCheck },
  FAILED: RUN_STATUS.FAILED,
};

export const SETTLEMENT: Record<Settlement, Look> = {
  pending: { label: "Not yet settled", tone: "waiting", icon: Clock },
  settled: { label: "Settled", tone: "good", icon: CircleCheck },
  reversed: { label: "Reversed", tone: "bad", icon: Undo2 },
};

export const HOLDER: Record<Holder, Look> = {
  assistant: { label: "With the assistant", tone: "neutral", icon: Bot },
  waiting: { label: "Waiting for a person", tone: "waiting", icon: Clock },
  person: { label: "With a person", tone: "accent", icon: UserRound },
  closed: { label: "Closed", tone: "neutral", icon: CircleCheck },
};

export const RECOVERED: Look = { label: "Recovered", tone: "accent", icon: LifeBuoy };

export function Status({ look: { label, tone, icon } }: { look: Look }) {
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
