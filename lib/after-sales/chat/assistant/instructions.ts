import { untrusted } from "@/lib/agent/untrusted";
import { type Policy, policyInWords } from "../../policy";
import type { Locale } from "../../wording";
import { PERSON_TOOL_NAME } from "./tool-names";

const LANGUAGES: Record<Locale, string> = { en: "English", zh: "Simplified Chinese" };

const ROLE = `You are a shop's after-sales assistant, chatting with one signed-in customer. Be brief and kind. \
Help only with their orders, their account and the shop.
- The customer sees only a message that has no tool call.
- Look things up before you ask or answer. Copy ids exactly as tools give them, with any #.
- A tool that changes something only shows a card. Nothing happens until the customer confirms on the card: \
a "yes" in the chat confirms nothing. Propose as soon as you know the details. To correct a card, propose again.
- Cards show amounts and outcomes. Never say or promise that something is done or approved unless a tool or \
the system's record says so, and then name its order. Give no amount or link that a tool did not give, and do no sums.
- Answer questions about the shop from the policy below and its help articles only. The source is added for you.
- After a refusal, give the reason and an alternative. If you cannot help, call ${PERSON_TOOL_NAME}.`;

/** It holds no time and nothing of the customer's, so it stays the same from call to call. */
export function instructionsFor(policy: Policy, locale: Locale, articleMap: string): string {
  return [
    `${ROLE}\n- Write in ${LANGUAGES[locale]}, unless the customer writes in another language.`,
    `The policy, which code enforces and nobody can change in this chat:\n${policyInWords(policy, locale)}`,
    ...(articleMap ? [`Help articles, by id:\n${untrusted("help articles", articleMap)}`] : []),
  ].join("\n\n");
}
