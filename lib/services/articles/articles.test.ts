import { expect, it } from "vitest";
import { DEMO_ARTICLES, publishDemoArticles } from "@/cli/demo/articles";
import { tokensIn } from "@/lib/agent/context/tokens";
import { openTestApp } from "@/test/harness";
import { listArticles, removeArticle, saveArticle } from "./edit";

async function openArticles() {
  const t = await openTestApp();
  const { id: workspaceId } = await t.app.db.workspace.create({ data: { name: "Test" } });
  const lead = { kind: "staff", workspaceId, id: "one", role: "lead" };
  const { articles } = t.app.agent;
  const best = async (query) => (await articles.search(workspaceId, query))[0];
  return { ...t, workspaceId, lead, articles, best, save: (edit) => saveArticle(t.app, lead, edit) };
}

it("finds the demo's articles in English and Chinese", async () => {
  const t = await openArticles();
  await publishDemoArticles(t.app, t.workspaceId);
  const expected = {
    "How long will my refund take?": "refund-times",
    "can I cancel my order": "order-changes",
    "change the adress": "order-changes",
    "what is your return policy": "refunds",
    请问退款多久能到账: "refund-times-zh",
    怎么修改收货地址: "order-changes-zh",
    可以退货吗: "refunds-zh",
    "do you have zebras": undefined,
    "": undefined,
  };
  for (const [query, id] of Object.entries(expected)) expect((await t.best(query))?.id, query).toBe(id);
  expect((await t.best("disputed")).excerpt).toMatch(/^While a payment is disputed/);
  const other = await t.app.db.workspace.create({ data: { name: "Other" } });
  expect(await t.articles.search(other.id, "refund")).toEqual([]);
});

it("the demo's articles state no figure, so none can differ from the policy", () => {
  for (const { title, body } of Object.values(DEMO_ARTICLES)) expect(title + body).not.toMatch(/\d/);
});

it("audits each change, searches it at once, and overwrites nobody's", async () => {
  const t = await openArticles();
  const first = await t.save({ title: "Gift wrap", body: "We use paper." });
  expect(await t.best("paper")).toMatchObject({ id: "gift-wrap" });
  const second = await t.save({ title: "Gift wrap", body: "We use cloth.", replaces: first });
  expect(await t.best("paper")).toBeUndefined();
  await expect(t.save({ title: "Gift wrap", body: "Late.", replaces: first })).rejects.toMatchObject({
    code: "conflict",
  });
  await expect(t.save({ title: "A\nB", body: "\0" })).rejects.toThrow(
    "title: Must be one line; body: Must be plain text",
  );

  await removeArticle(t.app, t.lead, second);
  expect(await t.articles.fetch(t.workspaceId, "gift-wrap")).toBeNull();
  expect(await listArticles(t.app, t.lead)).toEqual([]);
  expect(await t.eventsOf(t.workspaceId)).toMatchObject(
    [1, 2, 3].map((version) => ({ type: "article.published", data: { version, by: "staff:one" } })),
  );
  for (const service of [listArticles, saveArticle, removeArticle]) {
    await expect(service(t.app, { ...t.lead, role: "agent" }, {})).rejects.toMatchObject({
      code: "forbidden",
    });
  }
});

it("bounds the map, and says how much it leaves out", async () => {
  const t = await openArticles();
  for (let count = 0; count < 10; count++) await t.save({ title: "配送范围与运费", body: "全国。" });
  const map = await t.articles.map(t.workspaceId, 70);
  expect(tokensIn(map)).toBeLessThanOrEqual(70);
  expect(map).toMatch(/^article: 配送范围与运费\n.*\n.*\n7 more can be found by searching.$/);
});
