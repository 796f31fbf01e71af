import { expect, it } from "vitest";
import { z } from "zod";
import { failed, ok } from "@/lib/core/failure";
import { openEngine } from "@/test/engine";

const input = z.object({ owner: z.string() });
const tools = {
  pay: { kind: "action", risk: "money", input },
  change: {
    kind: "action",
    risk: "low",
    input,
    plan: async ({ owner }) => ok({ owner, value: failed("POLICY_DENIED", "shipped", "It has shipped.") }),
  },
};

const acts = (tool: string, args: object) => () => ({ kind: "act", tool, args });

it.each([
  ["listed_tools", acts("other", { owner: "ada" }), "DECLINED"],
  ["input_schema", acts("change", {}), "FAILED"],
  ["ownership", acts("change", { owner: "bob" }), "DECLINED"],
  ["resource_state", acts("change", { owner: "ada" }), "DECLINED"],
  ["approval", acts("pay", { owner: "ada" }), "NEEDS_HUMAN"],
])("names its rule %s in the event that refuses an action", async (rule, one, status) => {
  const t = await openEngine({ one }, { tools, step: { tools: ["pay", "change"] } });
  await t.startWorker();
  const id = await t.start();
  await t.untilStatus(id, status);
  const refusals = (await t.eventsOf(id)).filter(({ type }) => type === "gateway.refused");
  expect(refusals).toMatchObject([{ data: { rule, step: "one" } }]);
  expect(await t.app.db.effect.count()).toBe(0);
});
