import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

type Answer = { status?: number; body?: unknown; headers?: Record<string, string> } | "drop" | "hang";

/** A loopback server that gives its answers in turn and repeats the last, for replies that the sandbox never gives. */
export async function mockServer(...answers: (Answer | ((request) => Answer | Promise<Answer>))[]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const count = requests.push({ method, url, headers, body: await text(request) });
    const given = answers[count - 1] ?? answers.at(-1);
    const answer = typeof given === "function" ? await given(requests[count - 1]) : given;
    if (answer === "drop") request.socket.destroy();
    if (typeof answer === "string") return;
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
