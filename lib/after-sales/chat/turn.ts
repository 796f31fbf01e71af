import type { NewMessage } from "@/lib/agent/conversations";
import type { StepResult } from "@/lib/core/step-result";
import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { WORDING } from "../wording";
import { Guide } from "./guide";
import { Content, Turn } from "./messages";

/** How far back a turn looks for the card that it answers, and for the customer's words. */
const REMEMBERED_MESSAGES = 40;

/** The customer's side of a turn. Both the web process and the turn post it; the key makes that one message. */
export function customerMessage({ key, locale, said }: Turn): NewMessage {
  const wording = WORDING[locale];
  const message = (content: Content): NewMessage => ({ key, author: "customer", content });
  switch (said.type) {
    case "text":
      return message({ text: said.text, typed: true });
    case "order":
      return message({ text: wording.picked(said.order_id) });
    case "items":
      return message({
        text: `${wording.pickedItems(said.item_ids.length)} · ${wording.reasons[said.reason]}`,
      });
    case "confirm":
      return message({ text: wording.confirmed });
    case "dismiss":
      return message({ text: wording.declinedOffer });
  }
}

/** All that a turn writes is under a key of its own, so running it again adds nothing. */
export async function takeTurn(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { id, workspaceId, customerId, workflow, input } = step.run;
  if (customerId === null) throw new Error("A chat turn has a customer");
  const earlier = await office.workspace(workspaceId).run.count({
    where: { customerId, workflow: workflow.name, standing: "working", id: { lt: id } },
  });
  if (earlier > 0) return { kind: "pause", reason: "An earlier message is still being answered." };

  const turn = Turn.parse(input);
  const conversation = await office.conversations.open(workspaceId, customerId);
  await office.conversations.post(conversation, customerMessage(turn));

  const stored = await office.conversations.recent(conversation, REMEMBERED_MESSAGES);
  const history = stored.map(({ sequence, content }) => ({ sequence, ...Content.parse(content) }));
  const content = await new Guide(office, step, conversation, history, WORDING[turn.locale]).reply(turn.said);
  await office.conversations.post(conversation, { key: `reply:${turn.key}`, author: "assistant", content });
  return { kind: "done", output: content };
}
