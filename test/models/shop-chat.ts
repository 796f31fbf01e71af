import { randomUUID } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { setUpDemo } from "@/cli/demo/set-up";
import { say } from "@/lib/services/chat/say";
import { viewChat } from "@/lib/services/chat/view";
import { storeModelChoice } from "@/lib/services/models/save";
import { MAYA, openActions } from "../actions";
import { eventually } from "../harness";
import type { Seen } from "./api";
import { mockModel } from "./chat";
import type { Play } from "./server";

type Line = Play | ((seen: Seen) => Play | Promise<Play>);

export const CONFIRM = { text: "Please confirm it on the card." };

export const call = (name: string, input: object = {}) => ({ calls: [{ name, input }] });

/** The demo's real chat, with Maya signed in and a mock model that plays what each turn gives it. */
export async function openShopChat({
  provider = "anthropic",
  window = 32_000,
  locale = "en",
  caps = {},
  change = null,
  shopUrl = null,
} = {}) {
  const t = await openActions({ worker: false });
  if (change) await t.changeConnector(change);
  if (shopUrl) await setUpDemo(t.app, { sandboxUrl: shopUrl });
  const maya = { kind: "customer", workspaceId: t.workspaceId, id: MAYA, name: "Maya" };
  let lines: Line[] = [];
  const model = await mockModel(
    provider,
    (seen) => {
      if (seen.wantsJson) return { text: "{}" };
      const line = lines.length > 1 ? lines.shift() : lines[0];
      return typeof line === "function" ? line(seen) : line;
    },
    window,
  );
  await storeModelChoice(t.app, t.workspaceId, { server: model.draft, fallback: null, caps }, "test");
  await t.startWorker();
  onTestFinished(() => expect(model.rejections).toEqual([]));

  const view = () => viewChat(t.app, maya, locale);

  /** The model plays these in turn, and repeats the last. */
  function script(...plays: Line[]) {
    lines = plays;
  }

  /** Gives all that was posted in answer. */
  async function send(said: object) {
    const { key } = await say(t.app, maya, { key: randomUUID(), locale, said });
    const where = { workflow: "chat", requestId: { endsWith: key } };
    await t.untilStatus((await t.app.db.run.findFirstOrThrow({ where })).id, "SUCCEEDED");
    return (await view()).messages.filter((message) => message.key.startsWith(`reply:${key}`));
  }

  return {
    ...t,
    maya,
    model,
    view,
    send,
    script,
    talk(text: string, ...plays: Line[]) {
      script(...plays);
      return send({ type: "text", text });
    },
    /** Clicks a card, and gives the run that it started. */
    async confirm({ sequence, card }) {
      const replies = await send({ type: "confirm", card: sequence, word: card.word ?? undefined });
      return replies.find((reply) => reply.card?.type === "tracker").card.run_id;
    },
    untilHeadline: (runId: string, headline: string) =>
      eventually(async () => expect((await view()).trackers[runId].headline).toBe(headline)),
    /** An order of Maya's, with one line for each price. */
    buy: (prices: number[], fields = {}) => t.order(prices, { customer_id: MAYA, ...fields }),
    /** All that the model was shown in its latest request. */
    shown: () => model.requests.at(-1).texts.join("\n"),
    /** A customer may send only so many messages a minute. */
    passMinute: () => t.app.db.$executeRaw`UPDATE messages SET created_at = created_at - interval '1 minute'`,
    actionRuns: () => t.app.db.run.findMany({ where: { workflow: { not: "chat" } } }),
  };
}
