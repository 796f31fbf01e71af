"use server";

import { type Edit, removeArticle, type Seen, saveArticle } from "@/lib/services/articles/edit";
import { answerOf, staffAction } from "../staff-action";

export async function publishArticle(edit: Edit) {
  return answerOf(saveArticle, edit);
}

export async function withdrawArticle(article: Seen) {
  return staffAction(removeArticle, article);
}
