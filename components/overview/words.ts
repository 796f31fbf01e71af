import { labelOfReason } from "@/lib/after-sales/books/reasons";
import type { Overview } from "@/lib/services/overview/overview";
import { formatDuration } from "../ui/duration";

export const RANGES: Record<Overview["range"], string> = {
  1: "Today",
  7: "7 days",
  30: "30 days",
  90: "90 days",
};

export const ENDINGS = {
  automatic: "Without a person",
  with_person: "With a person",
  unresolved: "Unresolved",
};

const KINDS = new Map(
  Object.entries({
    ...ENDINGS,
    approved: "Approved",
    rejected: "Rejected",
    good: "Good",
    bad: "Bad",
    chat: "Answering a chat",
    compaction: "Shortening a chat",
    decision: "Reading a request",
  }),
);

/** What a row is an instance of. A payout's kind is its reason. */
export function labelOfKind(kind: string): string {
  return KINDS.get(kind) ?? labelOfReason(kind);
}

/** Waits are counted to the tenth of a second. */
export function formatWait(ms: number): string {
  return ms === 0 ? "<0.1 s" : formatDuration(ms);
}

const DOLLARS = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 6 });

/** A model's cost is metered in millionths of a dollar, and is often less than a cent. */
export function formatMicros(micros: number): string {
  return `USD\u00a0${DOLLARS.format(micros / 1_000_000)}`;
}

/** It says 0% or 100% only where that is exact. */
export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  if (part > 0 && percent < 1) return "<1%";
  return `${part < whole ? Math.min(Math.round(percent), 99) : 100}%`;
}
