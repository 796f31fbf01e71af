import { expect, it } from "vitest";
import { publishDemoArticles } from "@/cli/demo/articles";
import { CONFIRM, call, openShopChat } from "@/test/models/shop-chat";

const WINDOW = 8000;
const GOAL = "I am moving house, so never send anything to Larkspur Lane.";

it("stays within a small window for 200 turns, and still knows the goal and the refund", {
  timeout: 300_000,
}, async () => {
  const caps = { conversation_tokens: 100_000_000, day_tokens: 100_000_000 };
  const t = await openShopChat({ window: WINDOW, caps });
  await publishDemoArticles(t.app, t.workspaceId);
  const { id: order_id } = await t.buy([1250]);
  const [, offer] = await t.talk(GOAL, call("refund_order", { order_id }), CONFIRM);
  await t.finish(await t.confirm(offer));

  const reads = [call("track_order", { order_id: t.delivered.id }), call("search_help", { query: "退款" })];
  for (let turn = 2; turn <= 200; turn++) {
    const answer = { text: `Answer ${turn}.` };
    const script = turn % 5 === 0 ? [{ calls: reads.flatMap(({ calls }) => calls) }, answer] : [answer];
    expect(await t.talk(`Question ${turn}: 我的订单到哪里了？`, ...script)).toMatchObject([answer]);
    if (turn % 20 === 0) await t.passMinute();
  }

  const chats = t.model.requests.filter(({ wantsJson }) => !wantsJson);
  expect(Math.max(...chats.map(({ tokens }) => tokens))).toBeLessThan(WINDOW * 0.75);
  expect(new Set(chats.map(({ system, tools }) => system + tools)).size).toBe(1);
  expect(t.shown()).toContain("Earlier messages have been left out.");
  expect(t.shown()).toContain(GOAL);
  expect(t.shown()).toContain(`Refund, order ${order_id}: Refunded, USD\u00a012.50 paid.`);
});

it("fits the smallest window with a full map of articles, and as many requests as are remembered", async () => {
  const t = await openShopChat({ window: WINDOW, locale: "zh" });
  for (let count = 0; count < 15; count++) {
    const article = { title: `退款与退货的常见问题 ${count}`, body: "请联系我们。" };
    await t.app.agent.articles.documents.publish(t.workspaceId, `help-${count}`, article, "test");
  }
  const { id: order_id } = await t.buy([4000]);
  for (let count = 0; count < 20; count++)
    await t.finish(
      await t.start({ action: "refund", order_id, amount: 101 + count, confirmed_amount: 101 + count }),
    );

  const answer = { text: "请看卡片。" };
  for (let turn = 0; turn < 3; turn++) {
    const read = call("track_order", { order_id });
    expect(await t.talk("我的订单到哪里了？".repeat(100), read, answer)).toMatchObject([answer]);
  }
  expect(t.shown()).toContain("1.01 paid");
});
