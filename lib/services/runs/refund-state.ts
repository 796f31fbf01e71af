import { outcomeOf } from "@/lib/after-sales/refund/outcome";
import { isEnding, type RunStatus } from "@/lib/core/run-status";
import { toOutcome } from "@/lib/runtime/ledger";
import { StoredFailure } from "./stored";

export type RefundState = {
  money: "paid" | "partial" | "pending" | "reversed";
  /** What is wrong with the message that tells the customer so. */
  notice: "retrying" | "unknown" | "stuck" | "undelivered" | null;
};

type StoredRun = {
  status: RunStatus;
  failure: string | null;
  setback: string | null;
  effects: Parameters<typeof toOutcome>[0][];
};

const MONEY: Record<string, RefundState["money"]> = {
  arrived: "paid",
  sent: "paid",
  partial: "partial",
  reversed: "reversed",
};

const NOTICE_TOOLS = ["notify_customer", "add_comment"];

const NOTICE: Partial<Record<RunStatus, RefundState["notice"]>> = {
  RETRY_WAIT: "retrying",
  RECONCILING: "unknown",
  NEEDS_HUMAN: "stuck",
};

/** What became of the money, where the run's status alone would mislead. Otherwise null. */
export function refundStateOf({ status, failure, setback, effects: rows }: StoredRun): RefundState | null {
  const effects = rows.map(toOutcome);
  const { kind } = outcomeOf({
    status,
    failure: StoredFailure.parse(failure),
    setback: StoredFailure.parse(setback),
    effects,
  });
  const pending = kind === "sent" && effects.some((effect) => effect.settlement === "pending");
  const money = pending ? "pending" : MONEY[kind];
  if (!money) return null;

  const last = effects.at(-1);
  const untold = last !== undefined && NOTICE_TOOLS.includes(last.tool) && last.status !== "SUCCEEDED";
  const ended = isEnding(status);
  const notice = untold && (ended ? "undelivered" : NOTICE[status]);
  if (notice) return { money, notice };
  return ended && !(status === "SUCCEEDED" && money === "paid") ? { money, notice: null } : null;
}
