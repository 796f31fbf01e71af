"use server";

import { askCustomer, type NewQuestion } from "@/lib/services/approvals/revise/ask";
import { editAndFollow, type NewEdit } from "@/lib/services/approvals/revise/edit";
import { previewEdit, type WantedEdit } from "@/lib/services/approvals/revise/preview";
import { answerOf, staffAction } from "../staff-action";

export async function preview(wanted: WantedEdit) {
  return answerOf(previewEdit, wanted);
}

export async function edit(wanted: NewEdit) {
  return answerOf(editAndFollow, wanted);
}

export async function ask(question: NewQuestion) {
  return staffAction(askCustomer, question);
}
