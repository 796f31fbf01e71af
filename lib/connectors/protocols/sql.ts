import { Client, type ClientConfig, DatabaseError } from "pg";
import type { Meaning } from "../document/mapping";
import { hostnameOf } from "../egress";
import { NotSent } from "../not-sent";
import { EXACT_VALUES, toParameter } from "./sql-values";
import type { Call, RawReply, RequestOf, Setting, Transport } from "./transport";
import { isUntrusted, overWire, type Wire, withoutTls } from "./wire";

type Rendered = { statement: string; values: unknown[] };

const PORT = 5432;
/** How it is known to the server, and the role that it asks for where the identity names none. */
const NAME = "countersign";
/** The driver gives this error no code. */
const NO_TLS = "The server does not support SSL connections";

/** The first SQLSTATE or class that fits. Any other error is a refusal. */
const MEANINGS: [states: RegExp, means: Meaning][] = [
  [/^(28...|42501)$/, "unauthorized"],
  [/^P0002$/, "not_found"],
  // As with a 409, the row that is in the way may be our own key's.
  [/^23505$/, "unknown"],
  // Too many connections, a lock, a deadlock or a clash of transactions: the server itself is well.
  [/^(53300|55P03|40001|40P01)$/, "rate_limited"],
  // 08P01 is a statement that was given the wrong number of values.
  [/^(08(?!P01)|40|53|57|58|XX)/, "unavailable"],
];

/** A deferred constraint or a clash. After any other answer to COMMIT, the write may stand. */
const ROLLED_BACK = /^(23|P0|40001|40P01)/;
const READ_ONLY = "25006";

function refusal({ code = "", message, constraint }: DatabaseError, wire: Wire, { writes }: Call): RawReply {
  let means = MEANINGS.find(([states]) => states.test(code))?.[1] ?? "rejected";
  // A write has met a standby, as happens during a failover.
  if (writes && code === READ_ONLY) means = "unavailable";
  if (wire.pastRecall && !ROLLED_BACK.test(code)) means = "faulted";
  return { status: 500, headers: {}, body: { error: { code, message, constraint } }, means };
}

/** The driver fills each setting that it is not given from PG* variables, which are for our own database. */
class IsolatedClient extends Client {
  getStartupConf() {
    return { user: this.user, database: this.database, application_name: NAME, client_encoding: "UTF8" };
  }
}

export function sqlTransport(setting: Setting<"sql">): Transport<RequestOf<"sql">, Rendered> {
  const { config, evaluate } = setting;
  const settings = `SET LOCAL statement_timeout = ${config.parameters.timeout_ms};
    SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'`;

  async function transact(client: Client, wire: Wire, { statement, values }: Rendered, { writes }: Call) {
    await client.connect();
    await client.query(`BEGIN ${writes ? "" : "READ ONLY"}; ${settings}`);
    // In this mode the server takes exactly one statement, even where there are no values.
    const query = { text: statement, values, queryMode: "extended" };
    const { rows, rowCount } = await client.query(query);
    wire.pastRecall = writes;
    // A read is never committed, so one that found a way to write has still changed nothing.
    await client.query(writes ? "COMMIT" : "ROLLBACK");
    return { rows, count: rowCount ?? rows.length };
  }

  return {
    async render({ statement, values = [] }, variables) {
      const given = await Promise.all(values.map((source) => evaluate(source, variables)));
      return { statement, values: given.map(toParameter) };
    },
    async send(rendered, call) {
      const login = await call.credentials.login();
      const user = login?.username ?? NAME;

      async function converse(wire: Wire): Promise<RawReply> {
        const options: ClientConfig = {
          stream: () => wire,
          host: hostnameOf(call.url),
          database: decodeURIComponent(call.url.pathname.slice(1)) || user,
          user,
          // As a function, or the driver would look in PGPASSWORD and ~/.pgpass.
          password() {
            if (login) return login.password;
            throw new NotSent("UNKNOWN", "unauthorized", "The database asks for a password.");
          },
          ssl: config.protocol.tls === "verify",
          sslnegotiation: "postgres",
          types: EXACT_VALUES,
        };
        const client = new IsolatedClient(options);
        // The query that is waiting is given the same error.
        client.on("error", () => {});
        try {
          const body = await transact(client, wire, rendered, call);
          return { status: 200, headers: {}, body, means: "ok" };
        } catch (error) {
          if (error instanceof DatabaseError) return refusal(error, wire, call);
          const hasNoTls = error instanceof Error && error.message === NO_TLS;
          throw hasNoTls || isUntrusted(client.connection.stream) ? withoutTls() : error;
        } finally {
          void client.end();
        }
      }
      return overWire(setting, call, PORT, converse);
    },
    close: async () => {},
  };
}
