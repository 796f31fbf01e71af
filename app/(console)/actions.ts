"use server";

import { redirect } from "next/navigation";
import { confirmArrival } from "@/lib/services/actions/goods-arrived";
import { type Closing, closeTask } from "@/lib/services/desk/close-task";
import { answerRun } from "@/lib/services/runs/answer";
import { instructRun, type Order } from "@/lib/services/runs/instruct";
import { signOut } from "../auth";
import { type Refusal, staffAction } from "./staff-action";

export async function answer(input: { runId: string; interruptId: string; orderId: string }) {
  return staffAction(answerRun, input);
}

export async function goodsArrived(input: { runId: string }) {
  return staffAction(confirmArrival, input);
}

const QUEUED: Refusal = {
  code: "queued",
  message: "Queued. No worker has answered yet, but the instruction is saved and need not be given again.",
};

export async function instruct(order: Order) {
  let queued = false;
  const refusal = await staffAction(async (app, staff, input) => {
    queued = (await instructRun(app, staff, input)).outcome === "queued";
  }, order);
  return queued ? QUEUED : refusal;
}

export async function closeWithNote(closing: Closing) {
  return staffAction(closeTask, closing);
}

export async function leave() {
  await signOut({ redirect: false, redirectTo: "/sign-in" });
  redirect("/sign-in");
}
