import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";

/** An append-only file of JSON lines. Entries that arrive during one fsync share the next. */
export class Journal<Entry> {
  private waiting: string[] = [];
  private lastFlush: Promise<void> = Promise.resolve();

  private constructor(private readonly file: FileHandle) {}

  static async open<Entry>(path: string) {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    const file = await open(path, "a+", 0o600);
    try {
      const bytes = await file.readFile();
      // A last line without its newline was cut short by a crash, so nobody was ever told of it.
      const wholeLength = bytes.lastIndexOf("\n") + 1;
      const lines = bytes.toString("utf8", 0, wholeLength).split("\n").slice(0, -1);
      const entries = lines.map((line, index) => parseLine<Entry>(line, index + 1, path));
      await file.truncate(wholeLength);
      await file.sync();
      await syncDirectory(dirname(path));
      return { journal: new Journal<Entry>(file), entries };
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  append(entry: Entry): void {
    this.waiting.push(`${JSON.stringify(entry)}\n`);
    if (this.waiting.length > 1) return;
    this.lastFlush = this.lastFlush.then(() => this.flush());
    // Whoever awaits `durable` hears of a failure.
    this.lastFlush.catch(() => {});
  }

  /** Resolves once all that was appended is on disk. After one failed write it always rejects. */
  durable(): Promise<void> {
    return this.lastFlush;
  }

  close(): Promise<void> {
    return this.lastFlush.finally(() => this.file.close());
  }

  private async flush() {
    await this.file.appendFile(this.waiting.splice(0).join(""));
    await this.file.datasync();
  }
}

function parseLine<Entry>(line: string, number: number, path: string): Entry {
  try {
    return JSON.parse(line);
  } catch (cause) {
    throw new Error(`The sandbox's books in ${path} are damaged at line ${number}.`, { cause });
  }
}

/** A new file's name is durable only once its directory is. */
async function syncDirectory(path: string) {
  const directory = await open(path, "r");
  await directory.sync().finally(() => directory.close());
}
