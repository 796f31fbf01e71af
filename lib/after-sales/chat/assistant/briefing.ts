import { clip } from "@/lib/agent/context/tokens";
import type { Briefing } from "@/lib/agent/loop/steps";
import { untrusted } from "@/lib/agent/untrusted";
import { inWords } from "../own-message";
import type { OpenTurn } from "../turn-context";
import { evidenceFor } from "./evidence";
import { FAILURES } from "./failures";
import { instructionsFor } from "./instructions";
import { factsOf } from "./memory";
import { toolsFor } from "./tools";
import { type Objection, objectionsTo } from "./truth/screen";

/** With this, prompt and tools leave room to talk in a window of 8,000 tokens. */
const MAP_TOKENS = 250;
const QUOTE_TOKENS = 40;
const LONGEST_ANSWER = 4000;

const REPAIRS: Record<Objection["kind"], string> = {
  claim: "The records do not show this. Look it up and name the order, or say that it is not done yet:",
  amount: "No tool gave this amount. Leave it out:",
  link: "No tool gave this link. Leave it out:",
  code: "Use plain words in place of this code:",
};

export async function briefingFor(turn: OpenTurn): Promise<Briefing> {
  const { office, conversation, key, said, locale, preview } = turn;
  const articleMap = await office.agent.articles.map(conversation.workspaceId, MAP_TOKENS);
  return {
    conversation,
    heard: { key, kind: "customer", text: inWords(said, locale) },
    instructions: instructionsFor(preview.policy, locale, articleMap),
    tools: await toolsFor(turn, { hasArticles: articleMap !== "" }),
    failures: FAILURES,
    facts: () => factsOf(turn),
    async screen(text, results) {
      if (text.length > LONGEST_ANSWER) return "It is too long for a chat. Answer more briefly.";
      const objections = objectionsTo(text, await evidenceFor(turn, results));
      const repairs = objections.map(
        ({ kind, quote }) => `${REPAIRS[kind]} ${untrusted("your text", clip(quote, QUOTE_TOKENS))}`,
      );
      return repairs.join("\n") || null;
    },
  };
}
