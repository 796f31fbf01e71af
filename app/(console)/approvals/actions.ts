"use server";

import { type BulkDecision, decideInBulk } from "@/lib/services/approvals/bulk";
import { answerOf } from "../staff-action";

export async function decideTogether(decision: BulkDecision) {
  return answerOf(decideInBulk, decision);
}
