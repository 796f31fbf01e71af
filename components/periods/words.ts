import type { Movement } from "@/lib/services/books/movements";
import type { PeriodState } from "@/lib/services/books/periods";

export const MOVEMENTS: Record<Movement, string> = {
  opening: "Opening pending",
  new: "New refunds",
  store_credit: "Store credit",
  settled: "Settled",
  reversed: "Reversed while pending",
  closing: "Closing pending",
  returned: "Reversed after settling",
  late_reversals: "Earlier refunds that came back",
  late_outcomes: "Earlier refunds confirmed late",
};

export const STATES: Record<PeriodState, string> = {
  closed: "closed",
  ready: "ready to close",
  behind_another: "open",
  under_way: "under way",
};
