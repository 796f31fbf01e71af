import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SignJWT } from "jose";
import type { Said } from "@/lib/after-sales/chat/messages";
import { argumentsOf, callsOf } from "@/lib/agent/models/exchange";
import { authenticateCustomer } from "@/lib/services/chat/authenticate";
import { say } from "@/lib/services/chat/say";
import { viewChat } from "@/lib/services/chat/view";
import { isServiceError } from "@/lib/services/service-error";
import type { Rig } from "./rig";
import { settle } from "./settle";

const TOO_FAST_WAIT_MS = 1000;

/** The customer's side of the chat, through the services that the widget calls. With no id, they are a guest. */
export class CustomerChat {
  constructor(
    private readonly rig: Rig,
    private readonly customerId: string | null,
  ) {}

  /** Resolves once all that it set going has settled. The chat's limit on messages is waited out. */
  async say(said: Said): Promise<void> {
    try {
      await say(this.rig.app, await this.signIn(), { key: randomUUID(), locale: "en", said });
    } catch (error) {
      if (!isServiceError(error) || error.code !== "rate_limited") throw error;
      await sleep(TOO_FAST_WAIT_MS);
      return this.say(said);
    }
    await settle(this.rig);
  }

  async view() {
    return viewChat(this.rig.app, await this.signIn(), "en");
  }

  /** Clicks each card that waits for a confirmation, and types its word. Returns how many there were. */
  async confirmAll(): Promise<number> {
    const { messages, open_cards } = await this.view();
    const clicks = messages.flatMap(({ sequence, card }): Said[] =>
      card?.type === "confirm" && open_cards.includes(sequence)
        ? [{ type: "confirm", card: sequence, word: card.word ?? undefined }]
        : [],
    );
    for (const click of clicks) await this.say(click);
    return clicks.length;
  }

  /** What passed between the model and its tools, which no customer sees. */
  async toolUse() {
    const { app, workspaceId } = this.rig;
    const conversation = await app.conversations.find(workspaceId, (await this.signIn()).id);
    const entries = conversation ? await app.agent.transcripts.under(conversation, "") : [];
    const calls = entries.flatMap((entry) => (entry.kind === "reply" ? callsOf(entry) : []));
    return {
      calls: calls.map((call) => ({ name: call.toolName, input: argumentsOf(call) ?? {} })),
      results: entries.flatMap((entry) => (entry.kind === "follow_up" ? entry.results : [])),
    };
  }

  private async signIn() {
    const { app, workspaceId, widgetSecret } = this.rig;
    const token =
      this.customerId &&
      (await new SignJWT({ sub: this.customerId, aud: workspaceId })
        .setProtectedHeader({ alg: "HS256" })
        .setIssuedAt()
        .setExpirationTime("15 minutes")
        .sign(new TextEncoder().encode(widgetSecret)));
    return (await authenticateCustomer(app, token)).customer;
  }
}
