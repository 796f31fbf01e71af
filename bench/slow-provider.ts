import { createServer } from "node:http";

// Two providers in a process of their own: one answers after a usual delay, and one never does.

const DELAY_MS = 50;

const server = createServer((request, response) => {
  if (request.url?.startsWith("/hanging")) return;
  setTimeout(() => response.setHeader("content-type", "application/json").end("{}"), DELAY_MS);
});

server.keepAliveTimeout = 60_000;
server.listen(0, "127.0.0.1", () => process.send?.(server.address()));
process.on("disconnect", () => process.exit());
