import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** A loopback port on which nothing listens: we opened it, and have closed it again. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
