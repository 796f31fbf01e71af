import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { rm } from "node:fs/promises";
import { connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { lock } from "proper-lockfile";

/** Leaves room for a file name within the 104 bytes that macOS allows a socket's path. */
const LONGEST_DIRECTORY_BYTES = 80;

/** A path to the directory that is short enough for the sockets in it, for as long as this process lives. */
export function shortPathTo(directory: string): string {
  if (Buffer.byteLength(directory) <= LONGEST_DIRECTORY_BYTES) return directory;
  // Not TMPDIR, which may be just as long.
  const parent = mkdtempSync("/tmp/countersign-");
  process.once("exit", () => rmSync(parent, { recursive: true, force: true }));
  symlinkSync(directory, join(parent, "data"));
  return join(parent, "data");
}

async function isListening(path: string): Promise<boolean> {
  const probe = connect(path);
  try {
    await once(probe, "connect");
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code !== "ENOENT" && code !== "ECONNREFUSED";
  } finally {
    probe.destroy();
  }
}

/**
 * Listens on a unix socket, or returns null if another process does. This makes a lock that the kernel keeps:
 * it holds while its owner is busy or suspended, and is free the moment its owner dies.
 */
export async function lockSocket(path: string, accept: (socket: Socket) => void): Promise<Server | null> {
  // Two processes that both found a dead owner's socket must not both replace it.
  const release = await lock(path, {
    realpath: false,
    stale: 5000,
    retries: { retries: 150, factor: 1, minTimeout: 50 },
  });
  try {
    if (await isListening(path)) return null;
    await rm(path, { force: true });
    const server = createServer((socket) => accept(socket.on("error", () => socket.destroy())));
    await once(server.listen(path), "listening");
    return server;
  } finally {
    await release();
  }
}
