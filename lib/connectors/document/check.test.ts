import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { checkShopConnector } from "@/lib/after-sales/check-operations";
import { readStructured } from "@/lib/platform/structured-text";
import { smallConnector } from "@/test/small-connector";
import { evaluator } from "../expression";
import { interpret } from "../interpret";
import { checkConnector } from "./check";

const checked = (change) => checkConnector(smallConnector("https://api.example.com", change));
const lookup = { request: { method: "GET", path: "/payments" }, records: "body", key: "key", result: "$" };

it("passes a sound document, with the defaults that the manual states", () => {
  const { problems, risks, config } = checked((document) => (document.parameters = {}));
  expect([problems, risks]).toEqual([[], []]);
  expect(config.parameters).toMatchObject({
    timeout_ms: 5000,
    read_retries_ms: [500, 2000],
    breaker: { failures: 5, probe_after_ms: 30_000 },
    health_every_ms: 30_000,
    queue_wait_ms: 5000,
  });
});

describe("a problem is named at its field", () => {
  it.each([
    ["protocol.type", (d) => (d.protocol.type = "ftp")],
    ["protocol.url", (d) => (d.protocol.url = "https://ada:hunter2@api.example.com")],
    ["protocol.url", (d) => (d.protocol.url = "https://api.example.com/?key=hunter2")],
    ["protocol.url", (d) => (d.protocol.url = "file:///etc/hosts")],
    ["protocol.headers.Authorization", (d) => (d.protocol.headers = { Authorization: "Bearer hunter2" })],
    ["protocol.headers.Host", (d) => (d.protocol.headers = { Host: "example.org" })],
    ["protocol.egress.private.0", (d) => (d.protocol.egress.private = ["my network"])],
    ["identity.token", (d) => (d.identity = { type: "bearer", token: "hunter2" })],
    ["protocol.url.for_reads", (d) => (d.protocol.url = { secret: "primary", for_reads: "replica" })],
    [
      "identity.client_secret.for_reads",
      (d) =>
        (d.identity = {
          type: "oauth2_client_credentials",
          token_url: "/token",
          client_id: "us",
          client_secret: { secret: "strong", for_reads: "weak" },
        }),
    ],
    ["parameters.timeout", (d) => (d.parameters.timeout = 5)],
    ["parameters.values.minor", (d) => (d.parameters.values = { minor: 1 })],
    ["mapping.events", (d) => (d.mapping.events = [{ when: "true", means: "receipt", result: "event" }])],
    ["mapping.operations.look.description", (d) => delete d.mapping.operations.look.description],
    ["mapping.operations.look.result", (d) => (d.mapping.operations.look.result = "body.{")],
    [
      "mapping.operations.look.input.additionalProperties",
      (d) => (d.mapping.operations.look.input.additionalProperties = true),
    ],
    ["mapping.operations.look.request.method", (d) => (d.mapping.operations.look.request.method = "DELETE")],
    [
      "mapping.operations.look.request.path",
      (d) => (d.mapping.operations.look.request.path = "/things/{other}"),
    ],
    [
      "mapping.operations.pay.async",
      (d) => (d.mapping.operations.pay.async = { by: "callback", job: "body.job" }),
    ],
    [
      "mapping.operations.pay.undo",
      (d) => (d.mapping.operations.pay.undo = { kind: "compensable", tool: "look" }),
    ],
    [
      "mapping.operations.pay.request",
      (d) =>
        Object.assign(d.mapping.operations.pay, {
          lookup,
          request: { method: "POST", path: "/payments", body: `{"key": args.key}` },
        }),
    ],
  ])("%s", (path, change) => {
    const { problems } = checked(change);
    expect(problems.map((problem) => problem.path.join("."))).toEqual([path]);
    expect(JSON.stringify(problems)).not.toContain("hunter2");
  });
});

describe("a promise about the key", () => {
  const post = (fields) => ({ method: "POST", path: "/payments", ...fields });
  const refund = "mutation($key: String) { refund(key: $key) { id } }";
  const statement = "INSERT INTO refunds (key) VALUES ($1)";

  it.each([
    [true, "http", post({ body: `{"reference": "cs:" & $uuid(key)}` })],
    [true, "http", post({ body: `args.{"reference": $$.key}` })],
    [true, "http", post({ body: `$merge([args, {"reference": key}]).$string()` })],
    [true, "http", post({ path: "/payments/{key}" })],
    [true, "http", post({ headers: { "X-Request": "key" } })],
    [true, "graphql", { query: refund, variables: `{"key": key}` }],
    [true, "sql", { statement, values: ["key"] }],
    [false, "http", post({ body: `{'key': args.id}` })],
    [false, "http", post({ body: `{"idempotency-key": args.id} /* not the key */` })],
    [false, "http", post({ body: `args.{"reference": key}` })],
    [false, "http", post({ body: `args{"reference": key}` })],
    [false, "http", post({ path: "/payments/by-key" })],
    [false, "http", post({ path: "/payments/{key}", routes: [{ when: "key != ''", path: "/credits" }] })],
    [false, "graphql", { query: refund, variables: "args" }],
    [false, "sql", { statement, values: ["args.id"] }],
    [false, "websocket", { message: "args", reply_when: "body.id = key" }],
  ])("stands only where the key is sent (%s): %s %j", (isSent, type, request) => {
    const scheme = { sql: "postgresql", websocket: "wss" }[type] ?? "https";
    const { problems } = checked(({ protocol, mapping }) => {
      Object.assign(protocol, { type, url: `${scheme}://api.example.com` });
      mapping.operations = { pay: { ...mapping.operations.pay, request, idempotency: { window_ms: 1000 } } };
    });
    expect(problems.map(({ message }) => message)).toEqual(
      isSent ? [] : [expect.stringContaining("Must send `key`")],
    );
  });
});

it("flags money that has neither a key nor a lookup as a business risk", () => {
  const risksWith = (fields) =>
    checked(({ mapping }) => Object.assign(mapping.operations.pay, { risk: "money" }, fields)).risks;
  expect(risksWith({})).toMatchObject([{ message: expect.stringMatching(/^Business risk/) }]);
  expect(risksWith({ lookup })).toEqual([]);
  expect(risksWith({ idempotency: { window_ms: 1000 } })).toEqual([]);
});

it("passes the manual's example, which leaves a refund in doubt after a fault", async () => {
  const manual = await readFile(new URL("../../../docs/connectors.md", import.meta.url), "utf8");
  const [, example] = /```yaml\n(.*?)```/s.exec(manual);
  const { config, ...found } = checkShopConnector(readStructured(example).value);
  expect(found).toMatchObject({ problems: [], risks: [] });

  const { mapping } = config;
  for (const code of ["internal", "try_later"]) {
    const fault = { status: 500, headers: {}, body: { error: { code } }, means: "faulted" };
    const meant = await interpret(evaluator({}, {}), mapping.operations.create_refund, mapping, fault);
    expect(meant.kind).toBe("unknown");
  }
});
