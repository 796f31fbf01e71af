import { randomBytes } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { SetupError } from "@/lib/platform/setup-error";
import { lockSocket, shortPathTo } from "./socket-lock";

/** What a directory's data is for. `store` is the SHA-256 of the file that its sandbox was loaded from. */
const Mark = z.object({ demo: z.boolean(), store: z.string().optional() });
export type Mark = z.infer<typeof Mark>;

const MARK_FILE = "install.json";
const SECRET_FILE = "secret";
/** The secret that is replacing it, from the start of a rotation until its end. */
const NEXT_SECRET_FILE = "secret.next";
const STICKY_BIT = 0o1000;

function defaultName({ demo, store }: Mark): string {
  if (store) return `.countersign-demo-${store.slice(0, 8)}`;
  return demo ? ".countersign-demo" : ".countersign";
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** One install's files. Nothing is written until something needs it. */
export class DataDirectory {
  readonly path: string;

  constructor(given: string | undefined, wanted: Mark = { demo: false }) {
    this.path = resolve(given || defaultName(wanted));
  }

  /** Whoever can enter the directory can use the embedded database, so only its owner may. */
  create(): string {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      if (statSync(this.path).mode & STICKY_BIT) throw new Error("it is shared with other users");
      chmodSync(this.path, 0o700);
      return this.path;
    } catch (cause) {
      const { code, message } = cause as NodeJS.ErrnoException;
      throw new SetupError(`${this.path} cannot be the data directory (${code ?? message}).`, { cause });
    }
  }

  inUse(remedy = "stop it or choose another with --data-dir"): SetupError {
    return new SetupError(`The data directory ${this.path} is in use by another Countersign, so ${remedy}.`);
  }

  /** Keeps out a second command of the same kind, and returns the way to let one in again. */
  async lock(command: "start" | "rotate" = "start"): Promise<() => void> {
    const server = await lockSocket(join(shortPathTo(this.create()), `${command}.sock`), (socket) =>
      socket.destroy(),
    );
    if (!server) throw this.inUse();
    return () => server.close();
  }

  /** Refuses a directory that holds another kind of data. Returns its mark, or the wanted one if it has none. */
  checkMark(wanted: Mark): Mark {
    const mark = this.readMark() ?? wanted;
    const refuse = (reason: string) =>
      new SetupError(`The data directory ${this.path} ${reason}, so choose another with --data-dir.`);
    if (mark.demo && !wanted.demo) throw refuse("holds demo data, which only --demo may use");
    if (!mark.demo && wanted.demo) throw refuse("holds real data, which --demo may not use");
    if (wanted.store && wanted.store !== mark.store) throw refuse("was loaded from another store");
    return mark;
  }

  writeMark(mark: Mark) {
    this.writeOnce(MARK_FILE, JSON.stringify(mark));
  }

  holdsDatabase(): boolean {
    return existsSync(join(this.path, "pglite"));
  }

  /** The install's secret, the one that it is replacing, and whether this call made it. */
  secret(): { value: string; previous?: string; isNew: boolean } {
    const isNew = this.writeOnce(SECRET_FILE, newSecret());
    const read = (name: string) => readFileSync(join(this.path, name), "utf8").trim();
    const value = read(SECRET_FILE);
    if (!existsSync(join(this.path, NEXT_SECRET_FILE))) return { value, isNew };
    return { value: read(NEXT_SECRET_FILE), previous: value, isNew };
  }

  /** Keeps both secrets, so that the install opens whichever the database names. One left by a crash is used again. */
  beginRotation() {
    this.writeOnce(NEXT_SECRET_FILE, newSecret());
    this.flushNames();
    return this.secret();
  }

  finishRotation() {
    renameSync(join(this.path, NEXT_SECRET_FILE), join(this.path, SECRET_FILE));
    this.flushNames();
  }

  discardSecret() {
    rmSync(join(this.path, SECRET_FILE));
  }

  /** A file's name outlasts a power cut only once its directory has been flushed. */
  private flushNames() {
    const descriptor = openSync(this.path, "r");
    fsyncSync(descriptor);
    closeSync(descriptor);
  }

  private readMark(): Mark | undefined {
    const file = join(this.path, MARK_FILE);
    if (!existsSync(file)) return undefined;
    try {
      return Mark.parse(JSON.parse(readFileSync(file, "utf8")));
    } catch (cause) {
      throw new SetupError(`${file} is unreadable or was not written by Countersign.`, { cause });
    }
  }

  /** The file appears whole or not at all, and of two processes only one makes it. */
  private writeOnce(name: string, content: string): boolean {
    const file = join(this.create(), name);
    if (existsSync(file)) return false;
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, `${content}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
      throw error;
    } finally {
      rmSync(draft);
    }
  }
}
