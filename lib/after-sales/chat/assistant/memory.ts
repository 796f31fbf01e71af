import type { Facts, Happening } from "@/lib/agent/context/entries";
import { sha256 } from "@/lib/core/hash";
import { ACTION_TITLES } from "../../actions";
import { PASSED_ON } from "../../questions/in-chat";
import { replyKey } from "../replies";
import type { OpenTurn, PastMessage } from "../turn-context";
import { type LedgerRequest, readRequests, requestInWords } from "./requests";

const MOST_OUTCOMES_TOLD = 5;
const MOST_CARDS_REMEMBERED = 5;

type Note = Happening & { key: string };

/** A turn's history has no internal notes, so none can be told. */
function noteOf({ key, author, text, photo }: PastMessage, history: PastMessage[]): Note[] {
  if (author === "staff") return [{ key, kind: "staff", text }];
  if (key.startsWith(PASSED_ON))
    return [
      {
        key,
        kind: "outcome",
        text: "That answered the team's question, and has gone to them. It asks nothing of you.",
      },
    ];
  if (photo)
    return [{ key, kind: "outcome", text: "The customer sent a photo. Staff can see it, and you cannot." }];
  const wasForPerson = author === "customer" && !history.some((reply) => reply.key === replyKey(key));
  return wasForPerson ? [{ key, kind: "customer", text }] : [];
}

function outcomeOf(request: LedgerRequest): Note {
  const text = `${requestInWords(request)} ${request.tracker.detail}`;
  return { key: `outcome:${request.runId}:${sha256(text)}`, kind: "outcome", text };
}

/** Tells the model what has happened without it since its last turn. */
export async function catchUp(turn: OpenTurn): Promise<void> {
  const earlier = turn.history.slice(0, -1);
  const requests = (await readRequests(turn)).slice(0, MOST_OUTCOMES_TOLD);
  await turn.office.agent.transcripts.tellNew(turn.conversation, [
    ...earlier.flatMap((message) => noteOf(message, earlier)),
    ...requests.toReversed().map(outcomeOf),
  ]);
}

/** What survives compaction, from the ledger and the open cards. */
export async function factsOf(turn: OpenTurn): Promise<Facts> {
  const requests = (await readRequests(turn)).toReversed();
  const isOpen = ({ tracker }: LedgerRequest) => tracker.tone === "progress";
  const cards = turn.open.flatMap(({ card }) => {
    if (card.type !== "confirm") return [];
    const { request, total } = card;
    const order = "order_id" in request ? `, order ${request.order_id}` : "";
    return `${ACTION_TITLES[request.action]}${order}${total ? `, ${total.value}` : ""}: its card is not yet confirmed.`;
  });
  return {
    effects: requests.filter((request) => !isOpen(request)).map(requestInWords),
    openTasks: [...requests.filter(isOpen).map(requestInWords), ...cards.slice(-MOST_CARDS_REMEMBERED)],
  };
}
