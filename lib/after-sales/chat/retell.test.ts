import { expect, it } from "vitest";
import { MAYA } from "@/test/actions";
import { chatAs } from "@/test/guided-chat";
import { eventually } from "@/test/harness";
import { openShopChat } from "@/test/models/shop-chat";

it("tells a model of clicks and of the guide's replies, each once", async () => {
  const t = await openShopChat();
  const chat = chatAs(t, MAYA);
  await chat.talk({ type: "start" });
  await chat.click({ type: "topic", topic: "cancel" });

  const conversation = await t.app.conversations.find(t.workspaceId, MAYA);
  await eventually(async () =>
    expect(await t.app.agent.transcripts.current(conversation)).toMatchObject([
      { kind: "click" },
      { kind: "guide" },
      { kind: "click", text: "Cancel an order" },
      { kind: "guide", text: expect.stringMatching(`nothing is done until they do.*${t.pending.id}`) },
    ]),
  );
  expect(t.model.requests).toEqual([]);
});
