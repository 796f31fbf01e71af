import { join } from "node:path";
import { lockSocket, shortPathTo } from "../socket-lock";
import { openBackend } from "./backend";
import { keepHouse } from "./housekeeping";
import { Multiplexer } from "./multiplexer";

export type EmbeddedDatabase = {
  url: string;
  /** False when another process holds the directory, in which case the URL leads to that process. */
  hosted: boolean;
  close(): Promise<void>;
};

/** The name under which every PostgreSQL client looks for a socket. */
const SOCKET = ".s.PGSQL.5432";
/** An open transaction holds everyone up, and none of ours waits on anything but the database. */
const IDLE_TIMEOUT_MS = 10_000;
const HOUSEKEEPING_MS = 60_000;

/**
 * Serves the database in a directory, or joins the process that already does. There is no authentication:
 * the directory must be closed to other users.
 */
export async function openEmbeddedDatabase(
  directory: string,
  { idleTimeoutMs = IDLE_TIMEOUT_MS } = {},
): Promise<EmbeddedDatabase> {
  const socketDirectory = shortPathTo(directory);
  const url = `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketDirectory)}&sslmode=disable`;

  // The socket is also the directory's lock, so it opens first and early clients wait for the backend.
  let announce: (multiplexer: Multiplexer) => void = () => {};
  const ready = new Promise<Multiplexer>((resolve) => {
    announce = resolve;
  });
  const server = await lockSocket(join(socketDirectory, SOCKET), (socket) => {
    void ready.then((multiplexer) => socket.destroyed || multiplexer.accept(socket));
  });
  if (!server) return { url, hosted: false, close: async () => {} };

  const backend = await openBackend(join(directory, "pglite")).catch((error) => {
    server.close();
    throw error;
  });
  const multiplexer = new Multiplexer(backend, idleTimeoutMs);
  announce(multiplexer);
  const housekeeping = setInterval(() => {
    keepHouse(url).catch((error: Error) => console.error(`Database housekeeping failed: ${error.message}`));
  }, HOUSEKEEPING_MS);

  return {
    url,
    hosted: true,
    async close() {
      clearInterval(housekeeping);
      server.removeAllListeners("connection").on("connection", (socket) => socket.destroy());
      multiplexer.close();
      await backend.close();
      server.close();
    },
  };
}
