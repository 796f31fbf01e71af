import { type Failed, failed, failureFromError } from "@/lib/core/failure";
import { BlobStoreAway } from "@/lib/platform/blobs/blobs";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";

export function isStoreAway(error: unknown): boolean {
  return isPassingDatabaseError(error) || error instanceof BlobStoreAway;
}

/** Turns an exception into a failure. Our own storage being away is the one kind that is known to pass. */
export function classify(error: unknown): Failed {
  const cause = failureFromError(error);
  if (!isStoreAway(error)) return { kind: "failed", failure: cause };
  return failed("TRANSIENT", "store_unavailable", "Our own storage could not be reached.", { cause });
}
