"use server";

import { type Publication, publishPolicy } from "@/lib/services/policy/publish";
import { type AboutStop, explainStop, releaseMoney, stopMoney } from "@/lib/services/stop-switch/switch";
import { answerProposal, type ProposalAnswer } from "@/lib/services/two-people/answer";
import { answerOf, staffAction } from "../staff-action";

export async function publish(publication: Publication) {
  return answerOf(publishPolicy, publication);
}

export async function giveAnswer(answer: ProposalAnswer) {
  return answerOf(answerProposal, answer);
}

export async function stop() {
  return staffAction(stopMoney, undefined);
}

export async function explain(about: AboutStop) {
  return staffAction(explainStop, about);
}

export async function release(about: AboutStop) {
  return staffAction(releaseMoney, about);
}
