"use server";

import type { ChoiceInput } from "@/lib/services/models/draft";
import { saveModel } from "@/lib/services/models/save";
import { type Trial, tryModel } from "@/lib/services/models/try-out";
import { answerOf, staffAction } from "../staff-action";

export async function saveModelChoice(choice: ChoiceInput) {
  return staffAction(saveModel, choice);
}

export async function testModel(trial: Trial) {
  return answerOf(tryModel, trial);
}
