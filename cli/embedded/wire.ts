/** The little of PostgreSQL's wire protocol that sharing a backend needs. */

/** A type byte, then a length that counts itself and the body. */
const HEADER_BYTES = 5;

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message.readUInt8(0));
}

export function bodyOf(message: Buffer): Buffer {
  return message.subarray(HEADER_BYTES);
}

/** The NUL-terminated string at an offset. */
export function stringAt(bytes: Buffer, offset: number): string {
  return bytes.toString("utf8", offset, bytes.indexOf(0, offset));
}

export function encode(type: string, body = ""): Buffer {
  const message = Buffer.from(`${type}size${body}`);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

/** Cuts a stream of bytes into whole messages. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private size = 0;

  push(chunk: Buffer) {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** A connection's opening messages have no type byte. */
  nextOpening(): Buffer | undefined {
    return this.take(0);
  }

  next(): Buffer | undefined {
    return this.take(1);
  }

  private take(typeBytes: number): Buffer | undefined {
    const length = this.peek(typeBytes + 4)?.readInt32BE(typeBytes);
    if (length === undefined) return undefined;
    if (length < 4) throw new RangeError(`No message has a length of ${length}`);
    const end = typeBytes + length;
    const bytes = this.peek(end);
    if (!bytes) return undefined;
    this.chunks[0] = bytes.subarray(end);
    this.size -= end;
    return bytes.subarray(0, end);
  }

  /** Joins chunks only once enough have come, so that a large message is copied once. */
  private peek(count: number): Buffer | undefined {
    if (this.size < count) return undefined;
    if ((this.chunks[0]?.length ?? 0) < count) this.chunks = [Buffer.concat(this.chunks)];
    return this.chunks[0];
  }
}
