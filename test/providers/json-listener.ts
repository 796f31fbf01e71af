import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";

export type Asked = { method: string; url: URL; headers: IncomingHttpHeaders; body: string };
export type Answer = { status?: number; headers?: Record<string, string>; body: unknown };

/**
 * A mock provider's HTTP side, on loopback. It needs no test runner. Each fault is for the next call, or the next to
 * a path, which a worker's health check then cannot use up.
 */
export async function startJsonListener(handle: (asked: Asked) => Answer | Promise<Answer>) {
  let next: { fault: Answer | "lose"; path: string } | undefined;
  const server = createServer(async (request, response) => {
    const fault = next && request.url.startsWith(next.path) ? next.fault : undefined;
    if (fault) next = undefined;
    const { method, headers } = request;
    const asked = { method, headers, url: new URL(request.url, url), body: await text(request) };
    const answer = typeof fault === "object" ? fault : await handle(asked);
    if (fault === "lose") return request.socket.destroy();
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    close() {
      server.closeAllConnections();
      server.close();
    },
    /** It is carried out, and the connection then drops. */
    loseResponse(path = "/") {
      next = { fault: "lose", path };
    },
    /** It is not carried out. */
    answerNext(answer: Answer, path = "/") {
      next = { fault: answer, path };
    },
  };
}
