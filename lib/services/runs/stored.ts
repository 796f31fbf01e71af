import { Failure } from "@/lib/core/failure";
import { jsonText } from "@/lib/core/json-text";
import { Progress, Summary } from "@/lib/core/run";
import { RunStatus } from "@/lib/core/run-status";

// The columns of a run that hold JSON.

export const StoredFailure = jsonText(Failure).nullable();
export const StoredProgress = Progress.extend({ pausedIn: RunStatus.optional() });
export const StoredSummary = jsonText(Summary).nullable();
