import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { onTestFinished } from "vitest";
import { connect } from "@/lib/platform/db/migrate";
import { createTestDatabase } from "../database";

const ASKS_FOR_TLS = 80877103;

function message(type: string, body: string): Buffer {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

const ASK_FOR_PASSWORD = message("R", "\0\0\0\x03");
const WELCOME = Buffer.concat([message("R", "\0\0\0\0"), message("Z", "I")]);
const fatal = (state: string) => message("E", `SFATAL\0C${state}\0MNot this time\0\0`);

/** A SQLSTATE to answer with, or the connection dropped. At the commit, either follows a real commit. */
type Faults = { login?: string; statement?: "drop"; commit?: string };

/**
 * A real database of a shop's, on loopback. The suite's server may have no port, TLS or passwords, so a front
 * signs the client in and then passes everything on. Each fault is for the next connection.
 */
export async function openShopDatabase(schema: string, certificate?: object) {
  const database = await createTestDatabase({ migrated: false });
  const owner = await connect(database.url);
  await owner.query(schema);
  const account = { password: "the-database-password" };
  const logins = [];
  const sockets = new Set<Socket>();
  let next: Faults = {};

  async function signIn(plain: Socket) {
    let socket = plain;
    let [startup] = await once(socket, "data");
    if (startup.readInt32BE(4) === ASKS_FOR_TLS) {
      socket.write(certificate ? "S" : "N");
      if (certificate)
        socket = new TLSSocket(plain, { isServer: true, ...certificate }).on("error", () => {});
      [startup] = await once(socket, "data");
    }
    const pairs = startup.toString("utf8", 8).matchAll(/([^\0]+)\0([^\0]*)\0/g);
    const settings = Object.fromEntries([...pairs].map(([, name, value]) => [name, value]));
    socket.write(ASK_FOR_PASSWORD);
    const [answer] = await once(socket, "data");
    const password = answer[0] === "p".charCodeAt(0) ? answer.toString("utf8", 5, answer.length - 1) : null;
    logins.push({ settings, password });
    return { socket, password };
  }

  async function serve(plain: Socket) {
    const faults = next;
    next = {};
    const { socket, password } = await signIn(plain);
    const refusal = password === account.password ? faults.login : "28P01";
    if (refusal) return socket.end(fatal(refusal));

    const backend = (await connect(database.url)).on("error", () => {}).connection.stream;
    let committing = false;
    backend.removeAllListeners("data").on("data", (chunk) => {
      if (!committing || !faults.commit) socket.write(chunk);
      else if (faults.commit === "drop") socket.destroy();
      else socket.end(fatal(faults.commit));
    });
    socket.on("data", (chunk) => {
      committing = chunk.includes("COMMIT\0");
      backend.write(chunk);
      if (faults.statement && chunk[0] === "P".charCodeAt(0)) socket.destroy();
    });
    socket.on("close", () => backend.end());
    socket.write(WELCOME);
  }

  const front = createServer((socket) => {
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    serve(socket).catch(() => socket.destroy());
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    front.close();
    for (const socket of sockets) socket.destroy();
    await owner.end();
    await database.drop();
  });

  return {
    url: `postgresql://localhost:${front.address().port}/shop`,
    account,
    logins,
    connections: () => sockets.size,
    query: async (text: string, values?: unknown[]) => (await owner.query(text, values)).rows,
    failNext(faults: Faults) {
      next = faults;
    },
  };
}
