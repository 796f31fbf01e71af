"use server";

import { addNote, type Noting } from "@/lib/services/statements/notes";
import { pullNow } from "@/lib/services/statements/pull";
import { takeBackStatement } from "@/lib/services/statements/take-back";
import { staffAction } from "../staff-action";

export async function noteLine(input: Noting) {
  return staffAction(addNote, input);
}

export async function pullRefunds() {
  return staffAction(pullNow, null);
}

export async function takeBackFile(input: { id: string }) {
  return staffAction(takeBackStatement, input);
}
