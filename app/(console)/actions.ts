"use server";

import { redirect } from "next/navigation";
import { type Decision, decideApproval } from "@/lib/services/approvals/decide";
import { answerRun } from "@/lib/services/runs/answer";
import { signOut } from "../auth";
import { staffAction } from "./staff-action";

export async function decide(decision: Decision) {
  return staffAction(decideApproval, decision);
}

export async function answer(input: { runId: string; interruptId: string; orderId: string }) {
  return staffAction(answerRun, input);
}

export async function leave() {
  await signOut({ redirect: false, redirectTo: "/sign-in" });
  redirect("/sign-in");
}
