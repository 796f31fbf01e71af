import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

type Answer = { status: number; body?: unknown; headers?: Record<string, string> };

/** Answers in the provider's place, or lets it act and loses its response. */
type Fault = Answer | "lose_response";

/** Stands before a provider on loopback. `isWrite` picks the requests that it records, and to which faults apply. */
export async function faultProxy(target: string, isWrite: (method: string, body: string) => boolean) {
  const faults: Fault[] = [];
  const writes = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    if (isWrite(method, body)) writes.push({ headers, body });
    const fault = isWrite(method, body) ? faults.shift() : undefined;
    if (typeof fault === "object") {
      response.writeHead(fault.status, { "content-type": "application/json", ...fault.headers });
      response.end(JSON.stringify(fault.body ?? {}));
      return;
    }
    const drop = () => request.socket.destroy();
    const onward = forward(target, { method, path: url, headers, agent: false }, (reply) => {
      if (fault) reply.resume().on("end", drop);
      else reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    onward.on("error", drop).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    writes,
    /** Each is for one write, in turn. */
    inject: (...next: Fault[]) => faults.push(...next),
  };
}
