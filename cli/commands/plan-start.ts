import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { connect } from "@/lib/platform/db/migrate";
import { SetupError } from "@/lib/platform/setup-error";
import { readStoreFile } from "@/sandbox/store-file";
import { DataDirectory } from "../data-directory";
import { readGivenSettings } from "../open-install";
import { LOOPBACK, localUrl, requireFreePort } from "../ports";

export type StartFlags = {
  demo?: boolean;
  store?: string;
  host: string;
  port: number;
  dataDir?: string;
  json?: boolean;
  check?: boolean;
};

export type StartPlan = Awaited<ReturnType<typeof planStart>>;

async function fingerprintStore(file: string): Promise<string> {
  try {
    await readStoreFile(file);
  } catch (cause) {
    throw new SetupError((cause as Error).message, { cause });
  }
  const content = await readFile(file);
  return createHash("sha256").update(content).digest("hex");
}

/** Finds every reason to refuse a start that can be found quickly and without writing anything. */
export async function planStart({ demo = false, store, host, ...flags }: StartFlags) {
  if (store !== undefined && !demo)
    throw new SetupError("--store loads the sandbox shop, so it needs --demo.");
  if (demo && host !== LOOPBACK)
    throw new SetupError(`The demo listens only on ${LOOPBACK}, so leave out --host.`);
  const { DATABASE_URL, COUNTERSIGN_URL } = readGivenSettings();

  const storeFile = store === undefined ? undefined : resolve(store);
  const wanted = { demo, store: storeFile && (await fingerprintStore(storeFile)) };
  const directory = new DataDirectory(flags.dataDir, wanted);
  const mark = directory.checkMark(wanted);

  const port = await requireFreePort(host, flags.port);
  if (DATABASE_URL) await (await connect(DATABASE_URL)).end();
  return { directory, mark, storeFile, host, port, url: COUNTERSIGN_URL ?? localUrl(host, port) };
}
