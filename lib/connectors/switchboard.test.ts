import { describe, expect, it } from "vitest";
import { Report } from "@/lib/connectors/traffic/report";
import { connect } from "@/test/connect";
import { openConnectedEngine } from "@/test/connected-engine";
import { eventually } from "@/test/harness";
import { mockServer } from "@/test/mock-server";
import { smallConnector } from "@/test/small-connector";

const OK = { body: { id: "1" } };
const LOOK_TWICE = ["look", "wait", { id: "again", uses: "look" }];

const withPath = (url: string, path: string) =>
  smallConnector(url, ({ mapping }) => (mapping.operations.look.request.path = path));
const untilSetback = (t, id: string, code: string) =>
  eventually(async () => expect((await t.runRow(id)).setback).toContain(code));

describe("a new version", () => {
  async function begin() {
    const provider = await mockServer(OK);
    const t = await openConnectedEngine(withPath(provider.url, "/v1"), LOOK_TWICE);
    await t.startWorker();
    const id = await t.start();
    const { interruptId } = await t.untilStatus(id, "WAITING_INPUT");
    const publish = (document) => t.app.connectors.publish(t.workspaceId, "provider", document, "test");
    return {
      ...t,
      id,
      provider,
      publish,
      goOn: () => t.answer(id, interruptId),
      paths: () => provider.requests.map(({ url }) => url),
    };
  }

  /** Starts runs until the worker, which shares only the database with the test, uses the new version for one. */
  const untilNewRuns = (t, check: (run) => void) =>
    eventually(async () => {
      const id = await t.start();
      check(
        await eventually(() =>
          t.app.db.run.findFirstOrThrow({ where: { id, standing: { not: "working" } } }),
        ),
      );
    });

  it("applies to new runs with no restart, while one in flight keeps its own", async () => {
    const t = await begin();
    await t.publish(withPath(t.provider.url, "/v2"));
    await untilNewRuns(t, () => expect(t.paths().at(-1)).toBe("/v2"));
    await t.goOn();
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(t.paths().at(-1)).toBe("/v1");
  });

  it("reaches a run in flight once an admin moves it there", async () => {
    const t = await begin();
    await t.publish(withPath(t.provider.url, "/mended"));
    await t.command(t.id, { kind: "repin", connector: "provider", to: 2 });
    await t.goOn();
    await t.untilStatus(t.id, "SUCCEEDED");
    expect(t.paths()).toEqual(["/v1", "/mended"]);
  });

  it("takes a grant away from runs in flight too", async () => {
    const t = await begin();
    await t.publish(smallConnector(t.provider.url, ({ protocol }) => (protocol.egress.private = [])));
    await untilNewRuns(t, (run) => expect(run.status).toBe("NEEDS_HUMAN"));
    await t.goOn();
    expect((await t.untilStatus(t.id, "NEEDS_HUMAN")).setback).toContain("egress_refused");
  });
});

it("sends nothing, not even a health check, while a connector is off, and its runs wait", async () => {
  const provider = await mockServer(OK);
  const health = { request: { method: "GET", path: "/health" } };
  const t = await openConnectedEngine(
    smallConnector(provider.url, ({ mapping }) => (mapping.health = health)),
    LOOK_TWICE,
  );
  const stop = await t.startWorker();
  const id = await t.start();
  const { interruptId } = await t.untilStatus(id, "WAITING_INPUT");
  await stop();
  await t.app.switchboard.setSwitch(t.workspaceId, "provider", false, "test");
  provider.requests.length = 0;

  await t.startWorker();
  await t.answer(id, interruptId);
  await untilSetback(t, id, "connector_off");
  const connector = await t.app.switchboard.open(t.workspaceId, "provider");
  expect(await connector.checkHealth()).toMatchObject({ failure: { code: "connector_off" } });
  expect(provider.requests).toEqual([]);

  await t.app.switchboard.setSwitch(t.workspaceId, "provider", true, "test");
  await t.hurryUntil(id, "SUCCEEDED");
  expect((await t.runRow(id)).progress).toMatchObject({ retriesUsed: 0 });
});

it("has runs wait out an outage without spending their budget, and reports the breaker", async () => {
  let isUp = false;
  const provider = await mockServer(() => (isUp ? OK : { status: 503, body: {} }));
  const document = smallConnector(provider.url, ({ parameters, mapping }) => {
    parameters.breaker = { failures: 1, probe_after_ms: 100 };
    mapping.health = { request: { method: "GET", path: "/health" } };
    parameters.health_every_ms = 100;
  });
  const t = await openConnectedEngine(document, [{ id: "look", retry: { max_attempts: 1 } }]);
  await t.startWorker();
  const ids = await Promise.all([t.start(), t.start(), t.start()]);
  const reported = async () =>
    Report.parse(JSON.parse((await t.app.db.connectorReport.findFirstOrThrow()).report));
  await eventually(async () => expect((await reported()).health.problem).toContain("503"));
  expect((await reported()).breaker).not.toBe("closed");
  await eventually(async () =>
    expect(await t.app.db.attempt.count({ where: { runId: ids[0] } })).toBeGreaterThan(3),
  );

  isUp = true;
  for (const id of ids)
    expect((await t.untilStatus(id, "SUCCEEDED")).progress).toMatchObject({ retriesUsed: 0 });
  await eventually(async () =>
    expect(await reported()).toMatchObject({ breaker: "closed", health: { problem: null } }),
  );
});

it.each(["look", "pay"])(
  "charges %s nothing for the probes that find the provider still down",
  async (step) => {
    let isUp = false;
    const provider = await mockServer(() => (isUp ? OK : { status: 503, body: {} }));
    const document = smallConnector(provider.url, ({ parameters, mapping }) => {
      Object.assign(parameters, { read_retries_ms: [], breaker: { failures: 1, probe_after_ms: 1 } });
      mapping.rules = [{ when: "status = 503", means: "unavailable" }];
    });
    const t = await openConnectedEngine(document, [{ id: step, retry: { max_attempts: 2, initial_ms: 1 } }]);
    await t.startWorker();
    const id = await t.start();
    await eventually(() => expect(provider.requests.length).toBeGreaterThan(3));
    isUp = true;
    expect((await t.untilStatus(id, "SUCCEEDED")).progress).toMatchObject({ retriesUsed: 0 });
  },
);

it("does not let a provider that hangs take the worker from the others", async () => {
  const hanging = await mockServer("hang");
  const healthy = await mockServer(OK);
  const only = (url: string, operation: string) =>
    smallConnector(url, ({ mapping, parameters }) => {
      mapping.operations = { [operation]: mapping.operations[operation] };
      parameters.timeout_ms = 120_000;
    });
  const env = { COUNTERSIGN_WORKER_CONCURRENCY: "2" };
  const t = await openConnectedEngine(only(hanging.url, "look"), [{ id: "look", timeout_ms: 120_000 }], {
    env,
  });
  await connect(t, "healthy", only(healthy.url, "pay"));
  for (let runs = 0; runs < 6; runs += 1) await t.start();
  await t.startWorker();
  await eventually(() => expect(hanging.requests.length).toBeGreaterThanOrEqual(2));

  await t.publish(["pay"]);
  await t.untilStatus(await t.start(), "SUCCEEDED");
  expect(await t.app.db.run.count({ where: { standing: "working" } })).toBe(6);
});
