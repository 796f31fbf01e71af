import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { MessageReader } from "./wire";

/** PostgreSQL's one session. */
export type Backend = {
  /** Runs protocol messages to their end and returns the replies. */
  exchange(messages: Buffer): Buffer[];
  close(): Promise<void>;
};

/** `-F` turns fsync off, and Emscripten's fdatasync, the default for the log, does nothing. */
const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
  "-c",
  "wal_sync_method=fsync",
];

type EmscriptenModule = { NODEFS: { stream_ops: { fsync?: (stream: { nfd: number }) => number } } };

function passOnFsync(module: unknown) {
  (module as EmscriptenModule).NODEFS.stream_ops.fsync = (stream) => {
    fsyncSync(stream.nfd);
    return 0;
  };
}

/** PGlite's own file system drops every fsync. This one is mended before crash recovery can need it. */
class DurableFileSystem extends NodeFS {
  override async init(...parameters: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...parameters);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), passOnFsync] } };
  }
}

function flush(path: string) {
  const descriptor = openSync(path, "r");
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Builds aside and renames, so that an interrupted first start leaves no half-made database. */
async function create(directory: string) {
  const draft = `${directory}.new`;
  rmSync(draft, { recursive: true, force: true });
  const pglite = await PGlite.create({ fs: new NodeFS(draft) });
  await pglite.close();
  for (const file of readdirSync(draft, { recursive: true, encoding: "utf8" })) flush(join(draft, file));
  flush(draft);
  renameSync(draft, directory);
  flush(dirname(directory));
}

export async function openBackend(directory: string): Promise<Backend> {
  if (!existsSync(directory)) await create(directory);
  const pglite = await PGlite.create({ fs: new DurableFileSystem(directory), startParams: DURABLE_START });
  return {
    exchange(messages) {
      const reader = new MessageReader();
      // The plain `execProtocolRaw` keeps every reply in memory. This one has done its work before it returns.
      void pglite.execProtocolRawStream(messages, {
        syncToFs: false,
        onRawData: (bytes) => reader.push(Buffer.from(bytes)),
      });
      const replies: Buffer[] = [];
      for (let reply = reader.next(); reply; reply = reader.next()) replies.push(reply);
      return replies;
    },
    close: () => pglite.close(),
  };
}
