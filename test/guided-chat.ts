import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { say } from "@/lib/services/chat/say";
import { viewChat } from "@/lib/services/chat/view";
import { eventually } from "./harness";

/** A customer at the widget. Whatever they say gives the last message of its answer. */
export function chatAs({ app, workspaceId }, customerId: string, locale = "en") {
  const customer = (id = customerId) => ({ kind: "customer", workspaceId, id, name: null });
  const view = (id?: string) => viewChat(app, customer(id), locale);
  const send = (said: object, key = randomUUID()) => say(app, customer(), { key, locale, said });

  const replyTo = ({ key }) =>
    eventually(async () => {
      const reply = (await view()).messages.find((message) => message.key === `reply:${key}`);
      expect(reply).toBeDefined();
      return reply;
    });
  const talk = async (said: object) => replyTo(await send(said));

  return {
    view,
    send,
    replyTo,
    talk,
    write: (text: string) => talk({ type: "text", text }),
    /** On the latest open card. */
    click: async (said: object) => talk({ card: (await view()).open_cards.at(-1), ...said }),
  };
}
