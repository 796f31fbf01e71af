import type { FollowUp, Happening, Memory, ReplyEntry, Stored } from "./entries";

/** A reply with what we answered to it. Nothing ever parts the two, so no call loses its result. */
export type Round = Stored<ReplyEntry> & { followUp?: FollowUp };

export type Block = Stored<Happening> | Round;

export type History = { memory?: Stored<Memory>; blocks: Block[]; lastSequence: number };

/** A reply belongs straight after what it had seen, before whatever was added while the model worked. */
export function placeOf(block: Block): number {
  return block.kind === "reply" ? block.saw + 0.5 : block.sequence;
}

export function historyOf(entries: Stored[]): History {
  const memory = entries.findLast((entry) => entry.kind === "memory");
  const followUps = new Map(
    entries.filter((entry) => entry.kind === "follow_up").map((one) => [one.to, one]),
  );
  const blocks = entries
    .flatMap((entry): Block[] => {
      if (entry.kind === "memory" || entry.kind === "follow_up") return [];
      return [entry.kind === "reply" ? { ...entry, followUp: followUps.get(entry.sequence) } : entry];
    })
    .filter((block) => placeOf(block) >= (memory?.keepFrom ?? 0))
    .toSorted((a, b) => placeOf(a) - placeOf(b));
  return { memory, blocks, lastSequence: entries.at(-1)?.sequence ?? 0 };
}

export function roundsOf(blocks: Block[]): Round[] {
  return blocks.filter((block) => block.kind === "reply");
}

/** Claude's thinking is valid only after the very system prompt, tools and messages that it followed. */
export function holdsBoundThinking({ parts }: ReplyEntry): boolean {
  return parts.some((part) => part.type === "reasoning" && part.providerOptions?.anthropic);
}
