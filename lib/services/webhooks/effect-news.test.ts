import { expect, it } from "vitest";
import { connect } from "@/test/connect";
import { eventually, openDemo } from "@/test/harness";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";
import { takeReceipts } from "./effect-news";

it("takes news of a refund only from the connector that paid it, though another numbers its records alike", async () => {
  const t = await openDemo({ worker: false });
  const provider = await mockServer({ body: { id: "1001" } });
  const payer = smallConnector(provider.url, ({ mapping }) => {
    const promises = { risk: "money", idempotency: { window_ms: 60_000 } };
    const input = { type: "object", properties: { amount: { type: "integer" } } };
    mapping.operations = { create_refund: { ...mapping.operations.pay, ...promises, input } };
  });
  await connect(t, "payer", payer);
  await t.startWorker();
  const runId = await t.ask({ order_id: (await t.order([3000])).id });
  await eventually(() => t.app.db.effect.findFirstOrThrow({ where: { providerRef: "1001" } }));

  const reversal = { provider_ref: "1001", settlement: "reversed" };
  for (const connector of ["shop", "payer"])
    await takeReceipts(t.app, { workspaceId: t.workspaceId, connector, eventId: connector }, reversal);
  expect(await t.app.db.signal.findMany({ where: { runId } })).toMatchObject([{ sender: "connector:payer" }]);
});
