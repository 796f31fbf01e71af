"use server";

import { type Edit, editPermissions } from "@/lib/services/permissions/edit";
import { answerOf } from "../staff-action";

export async function publishRules(edit: Edit) {
  return answerOf(editPermissions, edit);
}
