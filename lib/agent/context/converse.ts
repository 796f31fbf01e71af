import { ok, type Result } from "@/lib/core/failure";
import type { Line } from "../models/caller";
import type { ToolSpec } from "../models/exchange";
import { modelFailure } from "../models/failures";
import { compact } from "./compact";
import type { Facts, ReplyEntry } from "./entries";
import { historyOf } from "./history";
import { type Frame, render } from "./render";
import { tokensOfRequest } from "./tokens";
import type { ConversationRef, Transcripts } from "./transcript";

const COMPACT_AT = 0.75;

/** With less room than this, a model could not be shown one result and the question that led to it. */
const LEAST_ROOM_TOKENS = 600;

export type Talk = {
  transcripts: Transcripts;
  conversation: ConversationRef;
  system: string;
  tools: ToolSpec[];
  facts(): Promise<Facts>;
};

/** Asks one server for its next reply to a conversation, compacting first if the window calls for it. */
export async function converse(line: Line, talk: Talk): Promise<Result<ReplyEntry>> {
  const { transcripts, conversation, system, tools } = talk;
  const { origin, server } = line;
  const load = async () => historyOf(await transcripts.current(conversation));
  let shownTokens = 0;

  async function askWithin(roomTokens: number, mustCompact = false): Promise<Result<ReplyEntry>> {
    if (roomTokens < LEAST_ROOM_TOKENS) return modelFailure("model_window_too_small");
    const frame: Frame = { origin, system, tools, roomTokens };
    let history = await load();
    let rendering = render(history, frame);
    if (mustCompact || rendering.tokens > roomTokens) {
      const memory = await compact(history, frame, await talk.facts(), line);
      await transcripts.add(conversation, `memory:${history.lastSequence}`, memory);
      history = await load();
      rendering = render(history, frame);
    }
    if (rendering.tokens > roomTokens) return modelFailure("model_window_too_small");

    shownTokens = rendering.tokens;
    const reply = await line.send("chat", { system, tools, messages: rendering.messages });
    if (reply.kind === "failed") return reply;
    return ok({ ...reply.value, kind: "reply", origin, saw: history.lastSequence, prefix: rendering.prefix });
  }

  const fixedTokens = tokensOfRequest({ system, tools, messages: [] });
  const reply = await askWithin(server.context_window * COMPACT_AT - fixedTokens);
  // The server's window is smaller than its setting says, or it counts more tokens than we do.
  const wasTooLong = reply.kind === "failed" && reply.failure.code === "model_window_exceeded";
  return wasTooLong ? askWithin(shownTokens / 2, true) : reply;
}
