"use server";

import { loseResponse } from "@/lib/services/demo/lose-response";
import { type Migration, migrateRuns } from "@/lib/services/workflows/migrate";
import { type Draft, publishDraft } from "@/lib/services/workflows/publish-draft";
import { answerOf } from "../staff-action";

export async function publish(draft: Draft) {
  return answerOf(publishDraft, draft);
}

export async function moveRuns(migration: Migration) {
  return answerOf(migrateRuns, migration);
}

export async function loseAResponse() {
  return answerOf(loseResponse, null);
}
