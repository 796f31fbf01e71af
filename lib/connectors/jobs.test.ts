import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { openConnectedEngine } from "@/test/connected-engine";
import { eventually } from "@/test/harness";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";

const POLLING = {
  by: "polling",
  job: "body.job",
  every_ms: 20,
  poll: {
    request: { method: "GET", path: "/jobs/{job}" },
    rules: [
      { when: `body.state = "working"`, means: "underway" },
      { when: `body.state = "failed"`, means: "rejected" },
    ],
  },
};

/** Takes everything on as job `j1`, and answers a poll with whatever the test has put in `job`. */
async function openProvider() {
  const state = { job: { body: { state: "working" } } };
  const server = await mockServer(({ url }) =>
    url === "/jobs/j1" ? state.job : { status: 202, body: { job: "j1" } },
  );
  const count = (url: string) => server.requests.filter((request) => request.url === url).length;
  return {
    ...server,
    state,
    count,
    polled: (times: number) => eventually(() => expect(count("/jobs/j1")).toBeGreaterThan(times)),
  };
}

describe("an operation that is polled", () => {
  async function begin(operation: string, changes = {}) {
    const provider = await openProvider();
    const document = smallConnector(
      provider.url,
      ({ mapping }) => (mapping.operations[operation].async = { ...POLLING, ...changes }),
    );
    const t = await openConnectedEngine(document, [{ id: operation, retry: { max_attempts: 2 } }]);
    const stop = await t.startWorker();
    return { ...t, provider, stop, id: await t.start() };
  }

  it.each([
    ["pay", "/payments"],
    ["look", "/things"],
  ])("%s is begun once, outlives its worker, and spends no retry", async (operation, path) => {
    const t = await begin(operation);
    await t.provider.polled(2);
    await t.stop();
    expect(await t.app.db.effect.count({ where: { status: "SUCCEEDED" } })).toBe(0);

    t.provider.state.job = { body: { state: "done", id: "re_1" } };
    await t.startWorker();
    expect((await t.untilStatus(t.id, "SUCCEEDED")).progress).toMatchObject({ retriesUsed: 0 });
    expect(t.provider.count(path)).toBe(1);
    const attempt = await t.app.db.attempt.findFirstOrThrow({ where: { result: "succeeded" } });
    expect(attempt.payload).toContain("re_1");
    await t.expectIntactChain(t.id);
  });

  it("fails when a rule says that the job did", async () => {
    const t = await begin("pay");
    t.provider.state.job = { body: { state: "failed" } };
    await t.untilStatus(t.id, "FAILED");
    expect(await t.app.db.effect.findMany()).toMatchObject([{ status: "FAILED" }]);
  });

  it("is in doubt, and not failed, when the job cannot be found or does not end", async () => {
    const t = await begin("pay", { within_ms: 300 });
    t.provider.state.job = { status: 404, body: {} };
    await t.untilStatus(t.id, "NEEDS_HUMAN");
    expect(await t.app.db.effect.findMany()).toMatchObject([{ status: "UNKNOWN" }]);
    expect(t.provider.count("/payments")).toBe(1);
  });

  it("is seen through before a cancellation takes effect", async () => {
    const t = await begin("pay");
    await t.provider.polled(0);
    await t.command(t.id, { kind: "cancel", reason: "No longer wanted." });
    await t.provider.polled(t.provider.count("/jobs/j1") + 2);
    expect(await t.app.db.effect.findMany()).toMatchObject([{ status: "STARTED" }]);
    t.provider.state.job = { body: { state: "done", id: "re_1" } };
    await eventually(async () =>
      expect(await t.app.db.effect.findMany()).toMatchObject([{ providerRef: "re_1" }]),
    );
  });
});

describe("an action that is called back about", () => {
  async function begin(within_ms = 60_000) {
    const provider = await openProvider();
    const document = smallConnector(provider.url, ({ protocol, mapping }) => {
      const signature = { type: "hmac_sha256", given: "headers.signature", encoding: "hex" };
      protocol.webhooks = { secret: { secret: "hook" }, signature, id: "event.event_id" };
      mapping.operations.pay.async = { by: "callback", job: "body.job", within_ms };
      mapping.events = [
        {
          when: "$exists(event.id)",
          means: "receipt",
          result: `event.{"job": job, "key": key, "provider_ref": id}`,
        },
        { when: "true", means: "job_failed", result: "event" },
      ];
    });
    const env = { COUNTERSIGN_URL: "https://refunds.example.com" };
    const t = await openConnectedEngine(document, ["pay"], { secrets: { hook: "hook-secret" }, env });
    await t.startWorker();
    const id = await t.start();
    await eventually(async () =>
      expect((await t.eventsOf(id)).map(({ type }) => type)).toContain("effect.underway"),
    );

    function callBack(event: object, secret = "hook-secret") {
      const body = JSON.stringify({ event_id: "e1", ...event });
      const signature = createHmac("sha256", secret).update(body).digest("hex");
      return receiveEvent(t.app, { workspace: t.workspaceId, connector: "provider" }, body, { signature });
    }
    return { ...t, id, provider, callBack, sent: JSON.parse(provider.requests[0].body) };
  }

  it("waits as a row for the signed call, and takes no other", async () => {
    const t = await begin();
    expect(t.sent.callback).toBe(`https://refunds.example.com/api/hooks/${t.workspaceId}/provider`);
    await expect(t.callBack({ job: "j1", id: "re_forged" }, "a guess")).rejects.toThrow(/signature/);
    expect(await t.runRow(t.id)).toMatchObject({ status: "EXECUTING", leaseOwner: null });

    await t.callBack({ job: "j1", id: "re_1" });
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(await t.app.db.effect.findMany()).toMatchObject([{ providerRef: "re_1" }]);
    expect(t.provider.requests).toHaveLength(1);
  });

  it("fails when the call says so", async () => {
    const t = await begin();
    await t.callBack({ key: t.sent.key, message: "The card is closed." });
    expect((await t.untilStatus(t.id, "FAILED")).failure).toContain("The card is closed.");
  });

  it("is in doubt when no call comes, until one does", async () => {
    const t = await begin(100);
    await t.untilStatus(t.id, "NEEDS_HUMAN");
    await t.callBack({ key: t.sent.key, id: "re_1" });
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(t.provider.requests).toHaveLength(1);
  });
});
