import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { OPERATOR } from "@/lib/services/install";
import { storeModelChoice } from "@/lib/services/models/save";
import type { Defer } from "../../lifetime";
import type { ChatCall } from "../retail/chat-calls";
import type { Rig } from "../rig/rig";

export type Reply = { text: string } | { calls: ChatCall[] };

/** What it says when the recording has nothing more, as when the loop holds a text back and asks for another. */
const FILLER: Reply = { text: "Is there anything else?" };

/** A recording cannot answer a request to compact, and its tokens cost nothing. */
const CONTEXT_WINDOW = 1_000_000;
const CAPS = { conversation_tokens: 1e12, day_tokens: 1e12 };

function completionOf(reply: Reply) {
  if ("text" in reply) return { finish_reason: "stop", message: { role: "assistant", content: reply.text } };
  const tool_calls = reply.calls.map(({ name, input }) => ({
    id: randomUUID(),
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  return { finish_reason: "tool_calls", message: { role: "assistant", content: null, tool_calls } };
}

/** Makes the workspace's model a chat-completions server on loopback, which gives the replies that it is handed. */
export async function useReplayingModel({ app, workspaceId }: Rig, defer: Defer) {
  let waiting: Reply[] = [];
  const server = createServer((request, response) => {
    request.resume().on("end", () => {
      const choices = [{ index: 0, ...completionOf(waiting.shift() ?? FILLER) }];
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices }));
    });
  });
  // On a busy machine, an idle connection could otherwise be closed just as it is used again.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(() => server.close().closeAllConnections());

  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = { provider: "compatible", base_url, model: "replay", context_window: CONTEXT_WINDOW };
  await storeModelChoice(app, workspaceId, { server: model, fallback: null, caps: CAPS }, OPERATOR);

  return {
    /** Gives these replies during `turn`, and returns those that the loop never asked for. */
    async during(replies: Reply[], turn: () => Promise<unknown>): Promise<Reply[]> {
      waiting = [...replies];
      await turn();
      return waiting.splice(0);
    },
  };
}

export type ReplayingModel = Awaited<ReturnType<typeof useReplayingModel>>;
