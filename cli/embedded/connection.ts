import type { Socket } from "node:net";
import { MessageReader, typeOf } from "./wire";

const PROTOCOL_MAJOR_VERSION = 3;
const ENCRYPTION_REQUESTS = new Set([80877103, 80877104]);

/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const ENDS_BATCH = new Set(["Q", "S", "H"]);

/** One client's socket, read as whole batches, so that a slow sender holds nobody up. */
export class Connection {
  readonly batches: Buffer[] = [];
  readonly channels = new Set<string>();
  private readonly reader = new MessageReader();
  private unfinished: Buffer[] = [];
  private greeted = false;

  constructor(
    readonly socket: Socket,
    private readonly greeting: Buffer,
  ) {}

  receive(chunk: Buffer) {
    this.reader.push(chunk);
    try {
      this.greet();
      if (this.greeted) this.collectBatches();
    } catch {
      // Not this protocol.
      this.socket.destroy();
    }
  }

  private greet() {
    while (!this.greeted) {
      const code = this.reader.nextOpening()?.readInt32BE(4);
      if (code === undefined) return;
      this.greeted = code >> 16 === PROTOCOL_MAJOR_VERSION;
      if (this.greeted) this.socket.write(this.greeting);
      else if (ENCRYPTION_REQUESTS.has(code)) this.socket.write("N");
      else this.socket.end();
    }
  }

  private collectBatches() {
    for (let message = this.reader.next(); message; message = this.reader.next()) {
      const type = typeOf(message);
      if (type === "X") {
        this.socket.end();
        return;
      }
      // Any other type is fatal to a backend, and this one is everybody's.
      if (!"QSHPBDEC".includes(type)) throw new RangeError(`Unsupported message type ${type}`);
      this.unfinished.push(message);
      if (ENDS_BATCH.has(type)) {
        this.batches.push(Buffer.concat(this.unfinished));
        this.unfinished = [];
      }
    }
  }
}
