import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { pointedAt } from "../connect";
import { creditBook, GRANT_CREDIT } from "./credit-book";

const grant_credit = {
  ...GRANT_CREDIT,
  request: { message: `{"id": key, "grant": $merge([args, {"key": key}])}`, reply_when: "body.id = key" },
  rules: [{ when: "$exists(body.error)", means: "rejected" }],
  result: `{"provider_ref": body.result.id}`,
  lookup: {
    request: { message: `{"id": "list", "after": cursor}`, reply_when: `$lowercase(body.id) = "list"` },
    records: "body.result.credits",
    next: "body.result.next",
    key: "key",
    result: `{"provider_ref": id}`,
  },
};

/** Sent ahead of every answer: not JSON, not an object, another's answer, and one that upsets an expression. */
const CHATTER = ["ping", "null", `{"id": "other", "result": {"id": "credit_0"}}`, `{"id": 7}`];

/** The credit book behind a WebSocket on loopback, with a document for it. Each fault is for the next call. */
export async function openCreditSocket(certificate?: object) {
  const book = creditBook();
  const handshakes = [];
  const next: { handshake?: number | "hang"; message?: "drop" | "close" | "hang" | "refuse" | "flood" } = {};

  const server = certificate ? https.createServer(certificate) : http.createServer();
  const sockets = new WebSocketServer({
    server,
    verifyClient({ req: { url, headers } }, admit) {
      handshakes.push({ url, headers });
      const fault = next.handshake;
      next.handshake = undefined;
      if (fault === "hang") return;
      if (fault) return admit(false, fault, "No", { "Retry-After": "7", Location: "/elsewhere" });
      admit(book.accepts(headers.authorization), 401);
    },
  });

  sockets.on("connection", (socket) => {
    socket.on("error", () => {});
    socket.on("message", (frame) => {
      const fault = next.message;
      next.message = undefined;
      const { id, grant, after } = JSON.parse(frame);
      for (const other of CHATTER) socket.send(other);
      if (fault === "refuse") return socket.send(JSON.stringify({ id, error: "The account is closed" }));

      const result = grant ? book.grant(grant) : book.list(after);
      if (fault === "drop") return socket.terminate();
      if (fault === "hang") return;
      if (fault === "flood") for (let count = 0; count < 200; count += 1) socket.send("x".repeat(1000));
      if (fault !== "close") socket.send(JSON.stringify({ id, result }));
      socket.close();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
  });

  const document = {
    title: "Credits",
    protocol: { type: "websocket", headers: { "X-Version": "2" } },
    identity: book.identity,
    mapping: { operations: { grant_credit } },
  };
  const url = `${certificate ? "wss" : "ws"}://localhost:${server.address().port}/credits`;
  return {
    ...book.subject,
    document: pointedAt(document, url, { max_reply_bytes: 50_000, breaker: { failures: 100 } }),
    handshakes,
    connections: () => sockets.clients.size,
    failNext: (faults: typeof next) => Object.assign(next, faults),
  };
}
