import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createTestDatabase, onRealPostgres } from "../database";

const PACKAGE = fileURLToPath(new URL("./vendure", import.meta.url));

/** `npm test` installs it, and says so where it could not. */
export const hasVendure = onRealPostgres && existsSync(`${PACKAGE}/node_modules/@vendure/core`);

/** A real Vendure in a process and a database of its own, with its owner signed in. */
export async function startVendure() {
  const database = await createTestDatabase({ migrated: false });
  const password = randomUUID();
  const child = fork("server.mjs", {
    cwd: PACKAGE,
    execArgv: [],
    env: { DATABASE_URL: database.url, OWNER_PASSWORD: password, VENDURE_DISABLE_TELEMETRY: "true" },
  });
  const exited = once(child, "exit");
  const [{ port }] = await Promise.race([
    once(child, "message"),
    exited.then(() => Promise.reject(new Error("Vendure did not start"))),
  ]);
  const url = `http://127.0.0.1:${port}`;

  let token = "";
  /** Calls the admin API, and gives the value of the operation's one field. Any kind of error is thrown. */
  async function admin(query: string, variables: object = {}) {
    const response = await fetch(`${url}/admin-api`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify({ query, variables }),
    });
    token = response.headers.get("vendure-auth-token") ?? token;
    const { data, errors } = await response.json();
    const [value] = Object.values(data ?? {});
    if (errors || /Error$/.test(value?.__typename)) throw new Error(JSON.stringify(errors ?? value));
    return value;
  }
  await admin(`mutation { login(username: "owner", password: "${password}") { __typename } }`);

  let held = 0;
  child.on("message", () => (held += 1));
  return {
    url,
    admin,
    /** How many refunds have passed Vendure's cap, and wait at its gateway. */
    held: () => held,
    release() {
      held = 0;
      child.send("release");
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await database.drop();
    },
  };
}
