import { describe, expect, it } from "vitest";
import { CAUTIOUS_POLICY } from "@/lib/after-sales/policy";
import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { TEMPLATES } from "@/lib/after-sales/templates";
import { REST_DOCUMENT } from "@/lib/after-sales/templates/rest-shop";
import { openTestApp } from "@/test/harness";
import { prepareWorkspace } from "../install";
import { CONFIG_APPLY, nameActors } from "../name-actors";
import { applyConfig } from "./apply";
import { configText, describeProblem, readConfigFile } from "./file";
import { readPublished } from "./kinds";

const SHOP = configText({ kind: "connector", name: "shop", body: REST_DOCUMENT });
const POLICY = configText({ kind: "policy", name: "", body: { ...CAUTIOUS_POLICY, return_window_days: 14 } });
const REFUND = configText({ kind: "workflow", name: "refund", body: { ...REFUND_WORKFLOW, title: "Ours" } });

const lineOf = (text, words) => text.split("\n").findIndex((line) => line.includes(words)) + 1;

async function openInstall() {
  const { app } = await openTestApp();
  const workspaceId = await prepareWorkspace(app);
  async function apply(texts: Record<string, string>) {
    const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
    const { problems = [] } = await applyConfig(app, workspaceId, files, { by: CONFIG_APPLY });
    return problems.map(describeProblem);
  }
  const applied = () => app.db.document.count({ where: { publishedBy: CONFIG_APPLY } });
  return { app, workspaceId, apply, applied };
}

it.each(Object.entries(TEMPLATES))("keeps the template %s whole in a file", (_, { document: body }) => {
  const bytes = Buffer.from(configText({ kind: "connector", name: "one", body }));
  expect(readConfigFile({ path: "one.yaml", bytes }).document.body).toEqual(body);
});

describe("applying files", () => {
  it("reports every problem at its file and line, and publishes none of the sound files", async () => {
    const { apply, applied } = await openInstall();
    const shop = SHOP.replace("token:\n    secret: api_key", "token: sk_live_123");
    const refund = REFUND.replace("uses: refund.read_order", "uses: refund.guess");
    const problems = await apply({
      "a.yaml": shop,
      "b.yaml": refund,
      "c.yaml": POLICY,
      "d.yaml": "kind: duties\n\norders: nobody\n",
      "e.yaml": "kind: permissions\nrules: []\nrule: 1\n",
    });
    expect(problems).toEqual([
      expect.stringContaining(`a.yaml:${lineOf(shop, "sk_live")}: identity.token: Must be a reference`),
      expect.stringContaining(`b.yaml:${lineOf(refund, "refund.guess")}: steps[`),
      "d.yaml:3: orders: There is no connector nobody",
      "e.yaml:3: rule: Unknown field",
    ]);
    expect(problems.join()).not.toContain("sk_live");
    expect(await applied()).toBe(0);
  });

  it("refuses files that do not say what they hold, or hold the same document", async () => {
    const { apply } = await openInstall();
    const files = {
      a: "title: Shop\n",
      b: "kind: connector\n",
      c: "kind: policy\nname: x\n",
      d: "- 1\n",
      e: POLICY,
      f: POLICY,
    };
    expect(await apply(files)).toEqual([
      "a:1: kind: Must be one of connector, workflow, policy, duties, permissions",
      "b:1: name: Is missing",
      "c:2: name: There is one policy document, so it takes no name",
      expect.stringContaining("d:1: Must be a document"),
      "f:1: kind: e also holds the policy",
    ]);
  });

  it("keeps each duty with a connector that can take it", async () => {
    const { apply } = await openInstall();
    expect(await apply({ shop: SHOP, duties: "kind: duties\nalerts: shop\n" })).toEqual([
      "duties:2: alerts: The duty “alerts” needs notify_staff, which shop lacks",
    ]);
    expect(await apply({ duties: "kind: duties\norders: shop\n", shop: SHOP })).toEqual([]);
    expect(await apply({ shop: SHOP.replace("list_orders:", "all_orders:") })).toEqual([
      `shop:${lineOf(SHOP, "operations:")}: mapping.operations: The duty “orders” needs list_orders, which shop lacks`,
    ]);
  });

  it("publishes nothing if the database refuses the last document", async () => {
    const { app, apply, applied } = await openInstall();
    await app.db.$executeRaw`ALTER TABLE documents ADD CHECK (kind <> 'connector')`;
    await expect(apply({ policy: POLICY, refund: REFUND, shop: SHOP })).rejects.toThrow(/check constraint/);
    expect(await applied()).toBe(0);
  });

  it("publishes once when two apply at the same moment", async () => {
    const { apply, applied } = await openInstall();
    await Promise.all([apply({ policy: POLICY, shop: SHOP }), apply({ shop: SHOP, policy: POLICY })]);
    expect(await applied()).toBe(2);
  });

  it("outlasts the next start, under a name that a person can read", async () => {
    const { app, workspaceId, apply } = await openInstall();
    expect(
      await apply({ refund: REFUND, policy: POLICY, permissions: "kind: permissions\nrules: []\n" }),
    ).toEqual([]);
    await prepareWorkspace(app);
    const published = await readPublished(app.workspace(workspaceId));
    expect(published.get("workflow refund")).toMatchObject({ version: 2, body: { title: "Ours" } });
    expect(published.get("policy").body.return_window_days).toBe(14);
    expect(published.get("permissions").body).toEqual({ rules: [] });
    expect((await nameActors(app, workspaceId, []))(CONFIG_APPLY)).toBe("A file, by config apply");
  });
});
