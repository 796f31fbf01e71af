import { createServer } from "node:http";

// The provider of workload B, in a process of its own. It counts the writes that it takes.

const writes = new Map<string, number>();

const server = createServer((request, response) => {
  request.resume().on("end", () => {
    const path = request.url ?? "";
    if (request.method === "POST") writes.set(path, (writes.get(path) ?? 0) + 1);
    const body = request.method === "POST" ? { id: `${writes.get(path)}` } : Object.fromEntries(writes);
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
});

server.keepAliveTimeout = 60_000;
server.listen(0, "127.0.0.1", () => process.send?.(server.address()));
process.on("disconnect", () => process.exit());
