import { ok, type Result } from "@/lib/core/failure";
import { type ActionRequest, describePreview, type Preview, previewAction, startAction } from "../actions";
import { hasPhoto, lacksPhoto } from "../policy";
import { GUIDE_WORDING } from "../wording/guide";
import { POLICY_WORDING } from "../wording/policy";
import type { CardOf, Content } from "./messages";
import { isPicker } from "./open-cards";
import { givesWord, isCardClick } from "./own-message";
import type { OpenTurn } from "./turn-context";

const CONFIRM_WITHIN_MS = 30 * 60_000;

/** The last few messages are what a request is about, and even at their longest they fit a request's text. */
const QUOTED_MESSAGES = 4;

/**
 * The card on which the customer confirms a request, or why it is refused. One of low risk needs no card: it starts
 * at once, and gives its tracker. `key` is unique in the turn, and makes that one run however often this is called.
 */
export async function propose(turn: OpenTurn, request: ActionRequest, key: string): Promise<Result<Content>> {
  const preview = await previewAction(turn.preview, request);
  if (preview.kind === "failed") return preview;
  const { risk, request: pinned } = preview.value;
  // Two clicks on one card are two turns, and still one request.
  const origin = isCardClick(turn.said) ? turn.said.card : turn.key;
  if (risk === "low") return ok(await start(turn, pinned, `${origin}:${key}`));

  const words = GUIDE_WORDING[turn.locale];
  const card: CardOf<"confirm"> = {
    type: "confirm",
    ...describePreview(preview.value, turn.locale),
    word: risk === "high" ? words.word : null,
    expires_at_ms: turn.step.nowMs + CONFIRM_WITHIN_MS,
    request: pinned,
    words: ownWords(turn),
  };
  const wantsPhoto = await needsPhoto(turn, preview.value);
  return ok({ text: wantsPhoto ? POLICY_WORDING[turn.locale].askForPhoto : words.pleaseConfirm, card });
}

/** The run looks for itself, so a photo that comes between the card and its confirmation counts. */
async function needsPhoto(
  { preview: { policy, db, nowMs }, step }: OpenTurn,
  { facts }: Preview,
): Promise<boolean> {
  return facts !== undefined && lacksPhoto(policy, facts) && !(await hasPhoto(db, step.run, nowMs));
}

/** Starts what a card asks for, if it was still open when it was clicked. */
export async function confirm(turn: OpenTurn, sequence: number, word?: string): Promise<Content> {
  const card = turn.open.find((open) => open.sequence === sequence)?.card;
  if (card?.type !== "confirm" || !givesWord(card.word, word))
    return { text: GUIDE_WORDING[turn.locale].cardGone };
  return start(turn, card.request, String(sequence), card.words);
}

export function trackerContent({ locale }: OpenTurn, runId: string): Content {
  return { text: GUIDE_WORDING[locale].requested, card: { type: "tracker", run_id: runId } };
}

async function start(turn: OpenTurn, request: ActionRequest, key: string, words = ""): Promise<Content> {
  const { id, workspaceId, customerId } = turn.conversation;
  const withWords = request.action === "refund" && words ? { ...request, text: words } : request;
  const started = await startAction(turn.office, {
    workspaceId,
    customerId,
    requestId: `proposal:${id}:${key}`,
    request: withWords,
    locale: turn.locale,
    startedBy: "customer",
    traceId: id,
  });
  if (started.kind === "conflict") return { text: GUIDE_WORDING[turn.locale].cardGone };
  return trackerContent(turn, started.id);
}

/** What the customer has typed since their last request. A wish that waited behind that one brings its own words. */
function ownWords({ history, open }: OpenTurn): string {
  const since = history.findLastIndex(({ card }) => card?.type === "tracker");
  const typed = history.slice(since + 1).filter((message) => message.typed);
  const quoted = typed.slice(-QUOTED_MESSAGES).map(({ text }) => text);
  const picker = open.map(({ card }) => card).find(isPicker);
  return quoted.join("\n") || (picker?.wishes[0]?.words ?? "");
}
