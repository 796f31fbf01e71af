import { expect, it } from "vitest";
import { API_KEY } from "@/sandbox/shop-fixture";
import { eventually } from "@/test/harness";
import { NONE, openStatements } from "@/test/statements";
import { pullStatements, tendStatements } from "./chores";
import { pullNow } from "./pull";
import { summariseStatements } from "./summary";

async function openPulling(options = {}) {
  const t = await openStatements(options);
  const work = () => pullStatements(t.app, new AbortController().signal);
  return {
    ...t,
    work,
    state: async () => (await summariseStatements(t.app, t.staff.finance, {})).pull,
    async pull() {
      await pullNow(t.app, t.staff.finance);
      await work();
    },
    async refundOutside() {
      const { request } = await t.shop.placeOrder();
      return (await t.shop.refund({ ...request, reference: "by-hand" }, crypto.randomUUID())).body.refund;
    },
  };
}

it("is done by a worker on request, and makes no duplicates with itself or a file", async () => {
  const t = await openPulling();
  await t.pay([1999]);
  await t.refundOutside();
  await pullNow(t.app, t.staff.finance);
  await eventually(async () =>
    expect(await t.state()).toEqual({ isUnderway: false, pulledAt: expect.any(String), failure: null }),
  );
  await t.stopWorkers();

  const expected = { ...NONE, matched: 1, only_theirs: 1 };
  expect(await t.counts()).toEqual(expected);
  await t.pull();
  await t.importRows(await t.statementRows());
  await t.pull();
  expect(await t.counts()).toEqual(expected);
});

it("waits until it is due, and for a worker that holds it, but not for one that has died", async () => {
  const t = await openPulling({ worker: false });
  await t.refundOutside();
  await tendStatements(t.app);
  await t.work();
  await t.db.statementSchedule.updateMany({
    data: { dueAt: new Date(0), heldUntil: new Date(Date.now() + 3_600_000) },
  });
  await t.work();
  expect(await t.counts()).toEqual(NONE);

  await t.db.statementSchedule.updateMany({ data: { heldUntil: new Date(0) } });
  await t.work();
  expect(await t.counts()).toEqual({ ...NONE, only_theirs: 1 });
});

it("finds a refund of ours that the provider lacks, and learns that an outside one has failed", async () => {
  const t = await openPulling();
  const hourAgo = new Date(Date.now() - 3_600_000);
  await t.app.db.workspace.updateMany({ data: { createdAt: hourAgo } });
  await t.payOn([hourAgo.toISOString()]);
  await t.stopWorkers();
  await t.shop.send("POST", "/_reset");
  const outside = await t.refundOutside();
  // The shop's ids begin again after a reset.
  await t.db.effect.updateMany({ where: { providerRef: outside.id }, data: { providerRef: "rf_lost" } });
  await t.pull();
  expect(await t.counts()).toEqual({ ...NONE, only_ours: 1, only_theirs: 1 });

  await t.shop.send("POST", `/_refunds/${outside.id}`, { status: "failed", deliver: false });
  await t.pull();
  expect(await t.counts()).toEqual({ ...NONE, only_ours: 1 });
});

it("shows a failure until a pull succeeds", async () => {
  const t = await openPulling({ worker: false });
  await t.app.switchboard.keyring(t.workspaceId, "shop").replace("api_key", "a-wrong-key");
  await t.pull();
  expect(await t.state()).toEqual({
    isUnderway: false,
    pulledAt: null,
    failure: expect.stringContaining("could not be read"),
  });

  await t.app.switchboard.keyring(t.workspaceId, "shop").replace("api_key", API_KEY);
  await eventually(async () => {
    await t.pull();
    expect(await t.state()).toMatchObject({ failure: null });
  });
});

it("is not offered where the connector lists no refunds", async () => {
  const t = await openPulling({ worker: false });
  await t.changeConnector((connector) => delete connector.mapping.operations.list_refunds);
  await eventually(async () => expect(await t.state()).toBeNull());
  await expect(t.pull()).rejects.toThrow("import a file instead");
});
