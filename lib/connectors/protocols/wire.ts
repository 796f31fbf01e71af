import { connect, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { TLSSocket } from "node:tls";
import { hostnameOf } from "../egress";
import { NotSent } from "../not-sent";
import { tooLarge, unanswered, unreachable } from "./network-error";
import type { Call, RawReply, Setting, Transported } from "./transport";

/**
 * An open connection, lent to a client library in place of a socket. The library cannot dial with it, and
 * any TLS that it adds runs on top, so every byte still passes here to be counted or cut off.
 */
export class Wire extends Duplex {
  /** Set just before the step leaves that makes the provider act. Until then, a failure has done nothing. */
  pastRecall = false;

  constructor(private readonly socket: Socket) {
    super({ allowHalfOpen: false });
    socket.on("data", (chunk) => this.push(chunk));
    socket.on("end", () => this.push(null));
  }

  /** What is read is capped, so there is no need to hold the provider back. */
  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (this.socket.writable) this.socket.write(chunk);
    done();
  }

  override _final(done: () => void): void {
    this.socket.end();
    done();
  }

  // What libraries call on a socket of their own.
  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }
  setNoDelay(): void {}
  setTimeout(): void {}
}

/** Of the stream that a library has put on the wire. Its own error may not say that the certificate was at fault. */
export function isUntrusted(stream: Duplex): boolean {
  return stream instanceof TLSSocket && Boolean(stream.authorizationError);
}

export function withoutTls(): NotSent {
  return new NotSent(
    "UNKNOWN",
    "tls_refused",
    "The provider offers no TLS, or its certificate could not be verified.",
  );
}

/** Holds one conversation on a connection of its own, made to an address that the egress rules have judged. */
export function overWire(
  { config, egress }: Setting,
  { url, signal }: Call,
  defaultPort: number,
  converse: (wire: Wire) => Promise<RawReply>,
): Promise<Transported> {
  if (signal.aborted) throw new NotSent("TRANSIENT", "deadline_passed", "Its time to be sent ran out.");
  const host = hostnameOf(url);
  // Node would take no host to mean this machine.
  if (!host) throw new NotSent("UNKNOWN", "request_invalid", "The connector's URL names no host.");
  const port = Number(url.port || defaultPort);
  const socket = connect({ host, port, lookup: egress.lookup, autoSelectFamily: true, noDelay: true });

  return new Promise((resolve) => {
    socket.on("data", () => {
      if (socket.bytesRead > config.parameters.max_reply_bytes) cut(tooLarge());
    });
    const wire = new Wire(socket);

    function finish(reply: RawReply) {
      signal.removeEventListener("abort", fail);
      resolve({ kind: "replied", ...reply });
      // A turn later, so that the library's goodbye has been written.
      setImmediate(() => {
        wire.destroy();
        socket.destroySoon();
      });
    }

    function cut({ failure }: ReturnType<typeof tooLarge>) {
      signal.removeEventListener("abort", fail);
      resolve({ kind: wire.pastRecall ? "unknown" : "not_sent", failure });
      wire.destroy();
      // A reset also drops what the system has yet to send.
      if (socket.readyState === "open") socket.resetAndDestroy();
      else socket.destroy();
    }

    function fail(error: unknown) {
      cut(wire.pastRecall || signal.aborted ? unanswered(error, signal) : unreachable(error));
    }

    signal.addEventListener("abort", fail);
    wire.on("error", fail);
    socket.on("error", fail);
    socket.once("connect", () => converse(wire).then(finish, fail));
  });
}
