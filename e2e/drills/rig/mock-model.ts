import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { OPERATOR } from "@/lib/services/install";
import { storeModelChoice } from "@/lib/services/models/save";
import type { Rig } from "./rig";

const MODEL = "drill-model";

/** Strict, so that a request which offered the model a tool would be refused. */
const Completion = z.strictObject({
  model: z.literal(MODEL),
  max_tokens: z.int().positive(),
  messages: z.tuple([
    z.strictObject({ role: z.literal("system"), content: z.string() }),
    z.strictObject({ role: z.literal("user"), content: z.string() }),
  ]),
  response_format: z.strictObject({
    type: z.literal("json_schema"),
    json_schema: z.object({ name: z.string(), schema: z.looseObject({ type: z.literal("object") }) }),
  }),
});

export type Said = { content: string | null; tool_calls?: object[] };

export async function listenOnLoopback({ cleanup }: Rig, listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanup.add(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Makes a loopback server the workspace's model. It answers only well-formed chat completions that carry its key. */
export async function installModel(rig: Rig, answer: (call: number) => Said) {
  const apiKey = `sk-${randomUUID()}`;
  const prompts: string[] = [];
  const { url } = await listenOnLoopback(rig, async (request, response) => {
    const body = await text(request);
    const isAddressed = request.method === "POST" && request.url === "/v1/chat/completions";
    if (!isAddressed) return response.writeHead(404).end();
    if (request.headers.authorization !== `Bearer ${apiKey}`) return response.writeHead(401).end();
    if (Completion.safeParse(JSON.parse(body)).error) return response.writeHead(400).end();

    const message = { role: "assistant", ...answer(prompts.length) };
    prompts.push(body);
    const choice = { index: 0, message, finish_reason: message.tool_calls ? "tool_calls" : "stop" };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ id: randomUUID(), model: MODEL, choices: [choice] }));
  });

  const { app, demo } = rig;
  const server = { base_url: `${url}/v1`, model: MODEL, key: apiKey };
  await storeModelChoice(app, demo.workspaceId, { server, fallback: null, caps: {} }, OPERATOR);
  return { apiKey, prompts };
}
