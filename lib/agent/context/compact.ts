import type { Line } from "../models/caller";
import { chooseQuotes } from "./choose-quotes";
import type { Facts, Memory } from "./entries";
import { type History, placeOf } from "./history";
import { type Frame, memoryMessage, render } from "./render";
import { tokensOfMessage } from "./tokens";

/** Shares of the room. Together they leave enough free that the next compaction is some turns away. */
const SHARES = { latest: 0.25, quotes: 0.3 };

/** A memory for all but the latest blocks. It cuts only between blocks, and always keeps the last. */
export async function compact(history: History, frame: Frame, facts: Facts, line: Line): Promise<Memory> {
  const { blocks, memory, lastSequence } = history;
  const { roomTokens } = frame;
  const bare: Memory = { kind: "memory", keepFrom: 0, quotes: [], facts };
  // Blocks are measured as they will be after compaction, when no thinking is bound any more.
  const { sizes } = render({ ...history, memory: { ...bare, sequence: lastSequence + 1 } }, frame);
  const free = roomTokens - tokensOfMessage(memoryMessage({ facts, quotes: [] }));

  let cut = blocks.length - 1;
  let kept = sizes[cut] ?? 0;
  while (cut > 0 && kept + (sizes[cut - 1] ?? 0) <= free * SHARES.latest) {
    cut -= 1;
    kept += sizes[cut] ?? 0;
  }

  const dropped = blocks
    .slice(0, cut)
    .flatMap((block) =>
      block.kind === "customer" ? { sequence: block.sequence, text: block.text, chosen: false } : [],
    );
  const quoteTokens = Math.min(roomTokens * SHARES.quotes, (free - kept) * 0.8);
  const quotes = await chooseQuotes(line, [...(memory?.quotes ?? []), ...dropped], quoteTokens, roomTokens);
  const firstKept = blocks[cut];
  return { ...bare, quotes, keepFrom: firstKept ? placeOf(firstKept) : lastSequence };
}
