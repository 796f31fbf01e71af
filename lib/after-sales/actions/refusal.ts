import type { Failure } from "@/lib/core/failure";
import { asDecline } from "../decline";
import { type Locale, WORDING } from "../wording";

/** Why a preview or a read failed, in plain words and with an alternative. It never holds a code. */
export function explainRefusal(failure: Failure, locale: Locale): string {
  const wording = WORDING[locale];
  return failure.retryable ? wording.shopAway : wording.declined(asDecline(failure));
}
