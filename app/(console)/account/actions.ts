"use server";

import { abandonLink, beginLink, confirmLink, unlinkAccount } from "@/lib/services/alerts/accounts";
import { answerOf, staffAction } from "../staff-action";

export async function begin() {
  return answerOf(beginLink, null);
}

export async function abandon() {
  return staffAction(abandonLink, null);
}

export async function confirm(claimant: { account: string }) {
  return staffAction(confirmLink, claimant);
}

export async function unlink(link: { connector: string }) {
  return staffAction(unlinkAccount, link);
}
