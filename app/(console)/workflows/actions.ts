"use server";

import type { Staff } from "@/lib/services/actor";
import type { App } from "@/lib/services/app";
import { loseResponse } from "@/lib/services/demo/lose-response";
import { type Migration, migrateRuns } from "@/lib/services/workflows/migrate";
import { type Draft, publishDraft } from "@/lib/services/workflows/publish-draft";
import { type Refusal, staffAction } from "../staff-action";

export type Answer<Result> = { refusal: Refusal | null; result?: Result };

/** A staff action that also hands back what its service returned. */
async function answerOf<Result>(
  service: (app: App, staff: Staff, input: unknown) => Promise<Result>,
  input: unknown,
): Promise<Answer<Result>> {
  let result: Result | undefined;
  const refusal = await staffAction(async (app, staff) => {
    result = await service(app, staff, input);
  }, input);
  return { refusal, result };
}

export async function publish(draft: Draft) {
  return answerOf(publishDraft, draft);
}

export async function moveRuns(migration: Migration) {
  return answerOf(migrateRuns, migration);
}

export async function loseAResponse() {
  return answerOf(loseResponse, null);
}
