export const EXCEPTIONS = ["only_ours", "only_theirs", "amount_differs", "duplicate"] as const;

/** The five kinds that lines are sorted into. */
export const VERDICTS = ["matched", ...EXCEPTIONS] as const;

/** A line is set aside when no money moved, or when its refund belongs in another statement. */
export type Verdict = (typeof VERDICTS)[number] | "set_aside";

export const VERDICT_LABELS: Record<Verdict, string> = {
  matched: "Matched",
  only_ours: "Only ours",
  only_theirs: "Only theirs",
  amount_differs: "Amount differs",
  duplicate: "Duplicate",
  set_aside: "Set aside",
};

export function isException(verdict: Verdict): boolean {
  return EXCEPTIONS.some((exception) => exception === verdict);
}

/** What more there is to say of a line than its verdict. */
export const REMARKS = {
  by_order: "Paired by order and time, because the statement gives no reference.",
  unanswered: "The provider lists it, while we still wait for its answer.",
  came_back: "It failed or came back, so no money moved.",
  came_back_later: "It was paid, and has come back since.",
  failed_there: "The provider lists it as failed, and we have it as paid.",
  came_back_here: "The provider lists it as paid, and we have it as come back.",
  failed_here: "The provider paid it, and we have it as failed or not sent.",
  repeated: "The statement lists this refund more than once.",
  paid_twice: "A second refund carries our key, so the customer may have been paid twice.",
  pending: "The provider has accepted it and not yet settled it.",
  store_credit: "It was paid as store credit, which a payment provider may not list.",
  listed_elsewhere: "Another statement lists it.",
  listed_later: "It was missing at first, and has been found in this statement since.",
};
export type Remark = keyof typeof REMARKS;
