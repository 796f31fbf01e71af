import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { openConnector, pointedAt } from "@/test/connect";
import { checkPromises } from "./check-connector";

const LOOKUP = {
  request: { method: "GET", path: "/notes", query: '{"key": key}' },
  records: "body.notes",
  key: "key",
  result: '{"provider_ref": id}',
};
const ACTION = {
  kind: "action",
  risk: "low",
  description: "Leaves a note.",
  input: { type: "object", properties: { text: { type: "string" } } },
  request: { method: "POST", path: "/notes" },
  idempotency: { header: "Idempotency-Key", window_ms: 60_000 },
  settle_ms: 0,
  result: '{"provider_ref": body.id}',
  lookup: LOOKUP,
};
const POLLING = {
  by: "polling",
  job: "body.job",
  every_ms: 10,
  poll: {
    request: { method: "GET", path: "/jobs/{job}" },
    rules: [{ when: "body.busy", means: "underway" }],
  },
};
const CALLBACK = { by: "callback", job: "body.job", within_ms: 300 };

/** A provider with the vices that the sandbox lacks. A note shows, and a job ends, only after `lag` askings. */
async function openProvider({ onRepeat = "replay", lag = 0, echoes = false, drops = false, gets = 200 }) {
  const notes = [];
  function post(key) {
    const earlier = notes.find((note) => note.key === key);
    if (earlier && onRepeat === "refuse") return [422, {}];
    if (!earlier || onRepeat !== "replay") notes.push({ id: `n${notes.length + 1}`, key, lag });
    const { id } = earlier && onRepeat !== "redo" ? earlier : notes.at(-1);
    return [201, { id, job: `job-${id}` }];
  }
  function get({ pathname, searchParams }) {
    const shown = notes.filter((note) => note.lag-- <= 0);
    if (echoes) return { notes: [{ id: "old", key: searchParams.get("key") }] };
    if (pathname === "/notes") return { notes: shown };
    return shown.find(({ id }) => pathname === `/jobs/job-${id}`) ?? { busy: true };
  }
  let posts = 0;
  const server = createServer(({ method, url, headers, socket }, response) => {
    const [status, body] =
      method === "POST" ? post(headers["idempotency-key"]) : [gets, get(new URL(url, "http://127.0.0.1"))];
    if (method === "POST" && ++posts === 1 && drops) return socket.destroy();
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, notes };
}

async function openCheck(vices, changes) {
  const { url, notes } = await openProvider(vices);
  const document = {
    title: "Notes",
    protocol: {
      type: "http",
      staging: true,
      webhooks: { secret: { secret: "hook" }, signature: { type: "standard_webhooks" }, id: "event.id" },
    },
    identity: { type: "none" },
    mapping: {
      operations: { note: { ...ACTION, ...changes } },
      events: [{ when: "true", means: "receipt", result: "event" }],
    },
  };
  const { app, workspaceId, connector } = await openConnector(pointedAt(document, url));
  const request = { operation: "note", args: { text: "Hello" }, by: "test", tell() {} };
  return {
    notes,
    check: (more = {}) => checkPromises(app, workspaceId, connector.definition, { ...request, ...more }),
  };
}

it.each([
  ["a list that lags within settle_ms", { lag: 2 }, { settle_ms: 1500 }, {}, 1],
  ["a list that lags beyond it", { lag: 2 }, {}, { lookup: "false" }, 1],
  ["a list that echoes any key", { echoes: true }, {}, { fresh_key: "false" }, 1],
  ["a lookup by the wrong field", {}, { lookup: { ...LOOKUP, key: "reference" } }, { lookup: "false" }, 1],
  [
    "a lookup with another reference",
    {},
    { lookup: { ...LOOKUP, result: '{"provider_ref": "x" & id}' } },
    { lookup: "false" },
    1,
  ],
  [
    "a second record that shows late, behind the same reply",
    { onRepeat: "redo unseen", lag: 2 },
    { settle_ms: 1500 },
    { idempotency: "false" },
    2,
  ],
  ["a repeat that is refused", { onRepeat: "refuse" }, {}, { idempotency: "unproven" }, 1],
  [
    "a reference that is our own key",
    { onRepeat: "redo" },
    { lookup: undefined, result: '{"provider_ref": key}' },
    { idempotency: "unproven" },
    2,
  ],
  [
    "a result that fits no reply",
    {},
    { result: "body.nothing" },
    { send: "false", idempotency: "unproven" },
    1,
  ],
  ["a lookup that is refused its credential", { gets: 401 }, {}, { fresh_key: "unproven" }, 1],
  ["a lookup that is throttled", { gets: 429 }, {}, { fresh_key: "unproven" }, 1],
  ["a lookup at a wrong path", { gets: 404 }, {}, { fresh_key: "false" }, 1],
  [
    "a poll that is refused its credential",
    { gets: 401 },
    { async: POLLING, lookup: undefined },
    { job: "unproven" },
    1,
  ],
  ["a lost reply", { drops: true }, {}, { send: "unproven" }, 1],
  ["a polled job", { lag: 3 }, { async: POLLING }, {}, 1],
  [
    "a polled job that is done again",
    { lag: 3, onRepeat: "redo" },
    { async: POLLING },
    { idempotency: "false" },
    2,
  ],
  ["a job that never ends", { lag: Infinity }, { async: { ...POLLING, within_ms: 50 } }, { job: "false" }, 1],
  ["a job that calls back", {}, { async: CALLBACK }, {}, 1],
  [
    "a job that calls back and is done again",
    { onRepeat: "redo" },
    { async: CALLBACK },
    { idempotency: "false" },
    2,
  ],
])("judges %s", async (_, vices, changes, notHeld, done) => {
  const { check, notes } = await openCheck(vices, changes);
  const { findings, verdict } = await check();
  const doubted = findings.filter((finding) => finding.verdict !== "held");
  expect(Object.fromEntries(doubted.map((finding) => [finding.claim, finding.verdict]))).toEqual(notHeld);
  expect(doubted.filter((finding) => !finding.advice)).toEqual([]);
  expect(verdict).toBe(Object.values(notHeld)[0] ?? "held");
  if (verdict === "held") expect(findings.at(-1).claim).toBe("idempotency");
  expect(notes).toHaveLength(done);
});

it("refuses what is no action, or promises nothing", async () => {
  const { check, notes } = await openCheck({}, { idempotency: undefined, lookup: undefined });
  await expect(check({ operation: "constructor" })).rejects.toThrow(
    "has no action constructor (it has note)",
  );
  await expect(check()).rejects.toThrow("declares neither");
  expect(notes).toEqual([]);
});
