import { Failure } from "@/lib/core/failure";
import { jsonText } from "@/lib/core/json-text";
import { Summary } from "@/lib/core/run";

// The columns of a run that hold JSON as text.

export const StoredFailure = jsonText(Failure).nullable();
export const StoredSummary = jsonText(Summary).nullable();
