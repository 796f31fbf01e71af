import { z } from "zod";
import { Address } from "@/lib/after-sales/account";
import { ActionRequest, startAction } from "@/lib/after-sales/actions";
import type { Content } from "@/lib/after-sales/chat/messages";
import { CONTACT_WORDS } from "@/lib/after-sales/contact/words";
import { Locale } from "@/lib/after-sales/wording";
import type { ConversationState, NewMessage } from "@/lib/agent/conversations";
import { previewForCustomer } from "../actions/preview";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { requireConversation } from "./find";
import { maskedText } from "./write";

/** What staff type to confirm an action whose risk is high. */
const CONFIRMING_WORD = "confirm";

const Proposal = z.object({ request: ActionRequest });
const Confirmation = Proposal.extend({
  /** Made for each card, so that however often it is confirmed there is one run. */
  key: z.guid(),
  word: z.string().default(""),
});

async function masked(app: App, conversation: ConversationState, request: ActionRequest) {
  const mask = (text: string) => maskedText(app, conversation, text);
  if (request.action === "note") return { ...request, text: await mask(request.text) };
  if (!("address" in request)) return request;
  const parts = Object.entries(request.address).map(async ([part, text]) => [part, await mask(text)]);
  return { ...request, address: Address.parse(Object.fromEntries(await Promise.all(parts))) };
}

/** The card to confirm. A request that the rules would refuse is refused here, with the reason. */
export async function previewInConversation(app: App, staff: Staff, input: unknown) {
  const conversation = await requireConversation(app, staff, input);
  const request = await masked(app, conversation, parseInput(Proposal, input).request);
  const preview = await previewForCustomer(app, staff, { customerId: conversation.customerId, request });
  if (preview.kind === "refused") throw new ServiceError("conflict", preview.reason);
  const word = preview.risk === "high" ? CONFIRMING_WORD : null;
  return { request: preview.request, card: preview.card, word };
}
export type ActionPreview = Awaited<ReturnType<typeof previewInConversation>>;

/** Starts a previewed request as the member of staff's own, and puts its tracker in the customer's chat. */
export async function actInConversation(app: App, staff: Staff, input: unknown): Promise<{ runId: string }> {
  const conversation = await requireConversation(app, staff, input);
  authorize(staff, "runs.start");
  const { key, word, ...confirmed } = parseInput(Confirmation, input);
  const { id: traceId, workspaceId, customerId } = conversation;
  const request = await masked(app, conversation, confirmed.request);
  const locale = Locale.parse(conversation.locale);

  const requestId = `staff:${traceId}:${key}`;
  // A repeat is not previewed again: its first try may have changed the order.
  let runId = (await app.workspace(workspaceId).run.findFirst({ where: { requestId } }))?.id;
  if (!runId) {
    const preview = await previewInConversation(app, staff, input);
    if (preview.word && word.trim().toLowerCase() !== preview.word)
      throw new ServiceError("invalid", `Type “${preview.word}” to go ahead.`);
    const run = { workspaceId, customerId, requestId, traceId, startedBy: actorRef(staff) };
    const start = await startAction(app, { ...run, request, locale });
    if (start.kind === "conflict") throw new ServiceError("conflict", "That card has been used already.");
    runId = start.id;
  }
  await app.conversations.post(conversation, announcement(staff, request, runId, locale));
  return { runId };
}

/** A note on an order is for staff, so the customer hears nothing of it. */
function announcement(by: Staff, request: ActionRequest, runId: string, locale: Locale): NewMessage {
  const key = `started:${runId}`;
  if (request.action === "note") {
    const content: Content = { text: `Note for order ${request.order_id}: ${request.text}` };
    return { key, author: "note", by, content };
  }
  const content: Content = { text: CONTACT_WORDS[locale].started, card: { type: "tracker", run_id: runId } };
  return { key, author: "staff", by, content };
}
