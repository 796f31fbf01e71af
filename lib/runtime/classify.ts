import { type Failed, failed, failureFromError } from "@/lib/core/failure";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";

/** Turns an exception into a failure. Our own database being away is the one kind that is known to pass. */
export function classify(error: unknown): Failed {
  const cause = failureFromError(error);
  if (!isPassingDatabaseError(error)) return { kind: "failed", failure: cause };
  return failed("TRANSIENT", "database_unavailable", "The database could not be reached.", { cause });
}
