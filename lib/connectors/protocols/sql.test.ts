import { describe, expect, it, onTestFinished, vi } from "vitest";
import { takes } from "@/lib/after-sales/templates/takes";
import { localhostCertificate, trust } from "@/test/certificate";
import { conformance } from "@/test/conformance/suite";
import { openConnector, pointedAt } from "@/test/connect";
import { CREDIT, GRANT_CREDIT } from "@/test/providers/credit-book";
import { openShopDatabase } from "@/test/providers/shop-database";
import { checkConnector } from "../document/check";

const SCHEMA = `
  CREATE TABLE accounts (id int PRIMARY KEY, open boolean);
  INSERT INTO accounts VALUES (1, true);
  CREATE TABLE credits (
    id bigserial, key text UNIQUE, amount bigint, note text,
    account int REFERENCES accounts DEFERRABLE INITIALLY DEFERRED
  );
  CREATE FUNCTION close_accounts() RETURNS void LANGUAGE sql AS 'UPDATE accounts SET open = false';
  CREATE PROCEDURE close_for_good() LANGUAGE plpgsql AS $$
    BEGIN COMMIT; SET TRANSACTION READ WRITE; PERFORM close_accounts(); COMMIT; END $$;
  CREATE FUNCTION fail_with(state text) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN RAISE 'No' USING ERRCODE = state; END $$`;

const grant_credit = {
  ...GRANT_CREDIT,
  request: {
    statement: `INSERT INTO credits (key, amount, note, account) SELECT $1, $2, $3, id FROM accounts WHERE open
      ON CONFLICT (key) DO UPDATE SET key = excluded.key RETURNING id`,
    values: ["key", "args.amount", "args.note"],
  },
  rules: [{ when: "body.count = 0", means: "rejected" }],
  result: `{"provider_ref": body.rows[0].id}`,
  lookup: {
    request: {
      statement: "SELECT id, key FROM credits WHERE id > coalesce($1, 0) ORDER BY id LIMIT 3",
      values: ["cursor"],
    },
    records: "body.rows",
    next: "body.rows[2].id",
    key: "key",
    result: `{"provider_ref": id}`,
  },
};

const reading = (statement: string, values?: string[]) => ({
  kind: "read",
  description: "Reads.",
  input: takes({ "value?": "string" }),
  request: { statement, values },
  result: "body.rows[0]",
});

function documentFor(url: string, operations: object) {
  const document = {
    title: "Shop database",
    protocol: { type: "sql", tls: "off" },
    identity: { type: "basic", username: "shop_user", password: { secret: "password" } },
    mapping: { error: "body.error.message", operations: { grant_credit, ...operations } },
  };
  return pointedAt(document, url, { read_retries_ms: [], timeout_ms: 20_000, breaker: { failures: 100 } });
}

async function connectTo(database, operations = {}, change = (_document) => {}) {
  const document = documentFor(database.url, operations);
  change(document);
  const t = await openConnector(document, { password: database.account.password });
  return { ...t, grant: (key = "cs_1") => t.connector.tool("grant_credit").send(CREDIT, key, 20_000) };
}

conformance("SQL", async () => {
  const database = await openShopDatabase(SCHEMA);
  return {
    document: documentFor(database.url, {}),
    secrets: { password: database.account.password },
    action: "grant_credit",
    args: CREDIT,
    timesDone: async () =>
      (await database.query("SELECT FROM credits WHERE note = $1", [CREDIT.note])).length,
    loseResponse: () => database.failNext({ commit: "drop" }),
    throttle: () => database.failNext({ login: "53300" }),
    expireCredential: () => Object.assign(database.account, { password: "another" }),
    failQuietly: () => database.query("UPDATE accounts SET open = false"),
    crowd: () => database.query("INSERT INTO credits (key) SELECT random() FROM generate_series(1, 4)"),
  };
});

describe("a statement", () => {
  it.each([
    ["COMMIT", false],
    ["SET TRANSACTION READ WRITE", false],
    ["/* select */ DO $$ BEGIN END $$", false],
    ["/* /* */ select */ COPY accounts TO STDOUT", false],
    ["-- select\rPREPARE TRANSACTION 'x'", false],
    ["-- Open ones\n/* all */ (select 1)", true],
  ])("must be about data: %j", (statement, allowed) => {
    const { problems } = checkConnector(
      documentFor("postgresql://localhost/shop", { one: reading(statement) }),
    );
    expect(problems.map(({ path }) => path.at(-1))).toEqual(allowed ? [] : ["statement"]);
  });

  it("is classified by its SQLSTATE", async () => {
    const t = await connectTo(await openShopDatabase(SCHEMA), {
      fail: reading("SELECT fail_with($1)", ["args.value"]),
    });
    for (const [value, failure] of Object.entries({
      P0001: { code: "provider_rejected", message: expect.stringContaining("It said: No") },
      P0002: { code: "not_found" },
      "22P02": { code: "provider_rejected" },
      "23505": { class: "UNKNOWN", code: "provider_error" },
      "42501": { code: "unauthorized" },
      "40P01": { class: "RATE_LIMIT" },
      "57014": { class: "TRANSIENT" },
    })) {
      expect(await t.read("fail", { value }), value).toMatchObject(failure);
    }
  });
});

describe("a read", () => {
  it("cannot write, however it tries, and leaves nothing for the next", async () => {
    const attempts = {
      plainly: reading("UPDATE accounts SET open = false"),
      nested: reading("WITH closed AS (UPDATE accounts SET open = false RETURNING id) SELECT * FROM closed"),
      by_function: reading("SELECT close_accounts()"),
      by_procedure: reading("CALL close_for_good()"),
      by_setting: reading("SELECT set_config('transaction_read_only', 'off', false), close_accounts()"),
      after_commit: reading("SELECT 1; COMMIT; UPDATE accounts SET open = false"),
    };
    const database = await openShopDatabase(SCHEMA);
    const t = await connectTo(database, {
      ...attempts,
      // Some versions of the server let this one through, and only the rollback undoes it.
      by_reset: reading("SELECT set_config('transaction_read_only', NULL, true), close_accounts()"),
      set: reading("SELECT set_config('search_path', 'nowhere', false) AS path"),
      get: reading("SELECT open FROM accounts"),
    });
    for (const name of Object.keys(attempts))
      expect(await t.read(name), name).toMatchObject({ code: "provider_rejected" });
    await t.read("by_reset");
    expect(await t.read("set")).toEqual({ path: "nowhere" });
    expect(await t.read("get")).toEqual({ open: true });
    await expect.poll(database.connections).toBe(0);
  });

  it("gives exact values, and binds a list as JSON", async () => {
    const statement = `SELECT 1999::bigint AS small, 9007199254740993 AS large, 19.90 AS price, 'NaN'::float8 AS odd,
      '2026-03-01 09:00:00.123456+09'::timestamptz AS at, '2026-03-01 09:00'::timestamp AS local,
      '2026-03-01'::date AS day, ARRAY[1, NULL, 9007199254740993] AS list, $1::jsonb AS bound, $2::text AS nothing,
      json_build_object('id', 9007199254740993, 'price', 19.90, 'rate', 0.12345678901234567891, 'text', '"1.0') AS nested`;
    const t = await connectTo(await openShopDatabase(SCHEMA), {
      values: reading(statement, [`[{"id": 1}]`, "args.value"]),
    });
    expect(await t.read("values")).toEqual({
      small: 1999,
      large: "9007199254740993",
      price: "19.90",
      odd: "NaN",
      at: "2026-03-01T00:00:00.123456Z",
      local: "2026-03-01T09:00:00",
      day: "2026-03-01",
      list: [1, null, "9007199254740993"],
      bound: [{ id: 1 }],
      nothing: null,
      nested: { id: "9007199254740993", price: 19.9, rate: "0.12345678901234567891", text: '"1.0' },
    });
  });

  it("is bounded in size, and in time at the server too", async () => {
    const operations = {
      large: reading("SELECT repeat('x', 1000) FROM generate_series(1, 100)"),
      limit: reading("SELECT current_setting('statement_timeout') AS timeout"),
    };
    const t = await connectTo(await openShopDatabase(SCHEMA), operations, ({ parameters }) => {
      parameters.max_reply_bytes = 10_000;
    });
    expect(await t.read("large")).toMatchObject({ code: "reply_too_large" });
    expect(await t.read("limit")).toEqual({ timeout: "20s" });
  });
});

describe("a write", () => {
  it("is in doubt only once its commit has left", async () => {
    const database = await openShopDatabase(SCHEMA);
    const t = await connectTo(database);
    database.failNext({ statement: "drop" });
    expect(await t.grant("broken")).toMatchObject({ kind: "not_sent", failure: { retryable: true } });
    database.failNext({ commit: "57P01" });
    expect(await t.grant("shut down")).toMatchObject({ kind: "unknown" });
    expect(await database.query("SELECT key FROM credits")).toEqual([{ key: "shut down" }]);
  });

  it("is rejected where a constraint refuses its commit", async () => {
    const database = await openShopDatabase(SCHEMA);
    const request = { statement: "INSERT INTO credits (key, account) VALUES ($1, 2)", values: ["key"] };
    const t = await connectTo(database, { grant_credit: { ...grant_credit, request } });
    expect(await t.grant()).toMatchObject({ kind: "rejected", failure: { code: "provider_rejected" } });
    expect(await database.query("SELECT FROM credits")).toEqual([]);
  });
});

describe("a connection", () => {
  it("takes a changed password at once", async () => {
    const database = await openShopDatabase(SCHEMA);
    const t = await connectTo(database);
    expect(await t.grant()).toMatchObject({ kind: "accepted" });
    database.account.password = "the-next-password";
    await t.app.switchboard.keyring(t.workspaceId, "provider").replace("password", "the-next-password");
    expect(await t.grant()).toMatchObject({ kind: "accepted" });
  });

  it("takes nothing from the environment", async () => {
    const database = await openShopDatabase(SCHEMA);
    const signedIn = await connectTo(database, {}, ({ protocol }) => {
      protocol.url = protocol.url.replace(/\/shop$/, "");
    });
    const anonymous = await connectTo(database, {}, (document) => {
      document.identity = { type: "none" };
    });
    // The apps' own connections are made first, since those do heed the environment.
    await Promise.all([signedIn.grant(), anonymous.grant()]);
    const [{ settings }] = database.logins.splice(0).filter(({ password }) => password);
    expect(settings).toEqual({
      user: "shop_user",
      database: "shop_user",
      application_name: "countersign",
      client_encoding: "UTF8",
    });

    onTestFinished(() => vi.unstubAllEnvs());
    const ours = { PGUSER: "ours", PGDATABASE: "ours", PGAPPNAME: "ours", PGOPTIONS: "-c geqo=off" };
    for (const [name, value] of Object.entries({ ...ours, PGPASSWORD: database.account.password }))
      vi.stubEnv(name, value);
    expect(await anonymous.grant()).toMatchObject({ kind: "not_sent", failure: { code: "unauthorized" } });
    expect(await signedIn.grant()).toMatchObject({ kind: "accepted" });
    expect(database.logins.filter(({ password }) => password)).toEqual([
      { settings, password: database.account.password },
    ]);
  });

  it("is not made to an address without a grant", async () => {
    const database = await openShopDatabase(SCHEMA);
    const t = await connectTo(database, {}, ({ protocol }) => {
      protocol.egress = {};
    });
    expect(await t.grant()).toMatchObject({ kind: "not_sent", failure: { code: "egress_refused" } });
    expect(database.logins).toEqual([]);
  });

  it("needs TLS by default, with a certificate for the server's name", async () => {
    const refused = { kind: "not_sent", failure: { code: "tls_refused" } };
    const overTls = (database, host = "localhost") =>
      connectTo(database, {}, ({ protocol }) => {
        Object.assign(protocol, { tls: undefined, url: protocol.url.replace("localhost", host) });
      });
    expect(await (await overTls(await openShopDatabase(SCHEMA))).grant()).toMatchObject(refused);

    const certificate = localhostCertificate();
    const database = await openShopDatabase(SCHEMA, certificate);
    const t = await overTls(database);
    expect(await t.grant()).toMatchObject(refused);
    trust(certificate);
    expect(await (await overTls(database, "127.0.0.1")).grant()).toMatchObject(refused);
    expect(database.logins).toEqual([]);
    expect(await t.grant()).toMatchObject({ kind: "accepted" });
  });
});
