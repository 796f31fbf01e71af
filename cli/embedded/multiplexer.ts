import type { Socket } from "node:net";
import { protocol } from "@electric-sql/pglite";
import type { Backend } from "./backend";
import { Connection } from "./connection";
import { bodyOf, encode, stringAt, typeOf } from "./wire";

/** A bare Sync would commit a half-run batch. Executing a portal that does not exist fails it first. */
const ABANDON_BATCH = Buffer.concat([encode("E", "abandoned\0\0\0\0\0"), encode("S")]);
const ROLLBACK = encode("Q", "ROLLBACK\0");
const IDLE_TOO_LONG = encode(
  "E",
  "SFATAL\0C25P03\0Mterminating connection due to idle-in-transaction timeout\0\0",
);
const LISTEN = /\bLISTEN\s+(?:"([^"]+)"|(\w+))/gi;

const isNotification = (reply: Buffer) => typeOf(reply) === "A";
const reportsIdle = (reply: Buffer) => typeOf(reply) === "Z" && bodyOf(reply).toString() === "I";
const confirmsListen = (reply: Buffer) => typeOf(reply) === "C" && stringAt(bodyOf(reply), 0) === "LISTEN";

/**
 * Shares one backend among many clients. A client has it from its first batch until the backend reports
 * that no transaction is open; the others wait in order of arrival.
 */
export class Multiplexer {
  private readonly connections = new Set<Connection>();
  private readonly waiting = new Set<Connection>();
  private readonly greeting: Buffer;
  private holder: Connection | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly idleTimeoutMs: number,
  ) {
    // Every client gets the same session, so one greeting serves all and connecting never waits for a turn.
    const opening = protocol.serialize.startup({ user: "postgres", database: "postgres" });
    this.greeting = Buffer.concat(backend.exchange(Buffer.from(opening)));
  }

  accept(socket: Socket) {
    const connection = new Connection(socket, this.greeting);
    this.connections.add(connection);
    socket.on("close", () => this.drop(connection));
    socket.on("data", (chunk: Buffer) => {
      connection.receive(chunk);
      if (connection.batches.length > 0) this.waiting.add(connection);
      this.serve();
    });
  }

  close() {
    this.waiting.clear();
    for (const connection of this.connections) this.drop(connection);
  }

  private serve() {
    for (;;) {
      const connection = this.holder ?? this.waiting.values().next().value;
      const batch = connection?.batches.shift();
      if (!connection || !batch) return;
      this.waiting.delete(connection);
      if (connection.batches.length > 0) this.waiting.add(connection);
      this.run(connection, batch);
    }
  }

  private run(connection: Connection, batch: Buffer) {
    const replies = this.backend.exchange(batch);
    const answers = replies.filter((reply) => !isNotification(reply));
    if (answers.some(confirmsListen)) {
      for (const [, quoted, plain = ""] of batch.toString().matchAll(LISTEN)) {
        connection.channels.add(quoted ?? plain.toLowerCase());
      }
    }
    connection.socket.write(Buffer.concat(answers));
    for (const notification of replies.filter(isNotification)) this.deliver(notification);
    const last = answers.at(-1);
    this.hold(last && reportsIdle(last) ? undefined : connection);
  }

  /** The one session listens for everybody, so a notification comes back to whoever sent it. */
  private deliver(notification: Buffer) {
    const channel = stringAt(bodyOf(notification), 4);
    for (const { channels, socket } of this.connections) {
      if (channels.has(channel)) socket.write(notification);
    }
  }

  private hold(connection: Connection | undefined) {
    clearTimeout(this.idleTimer);
    this.holder = connection;
    if (!connection) return;
    this.idleTimer = setTimeout(() => {
      connection.socket.write(IDLE_TOO_LONG);
      this.drop(connection);
    }, this.idleTimeoutMs);
  }

  private drop(connection: Connection) {
    connection.socket.destroy();
    this.connections.delete(connection);
    this.waiting.delete(connection);
    if (this.holder !== connection) return;
    this.backend.exchange(ABANDON_BATCH);
    this.backend.exchange(ROLLBACK);
    this.hold(undefined);
    this.serve();
  }
}
