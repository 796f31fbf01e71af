import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { CaseId, parseCase, readCaseLines } from "../case-files";
import { RetailCall } from "../retail/calls";

const Words = z.object({ role: z.enum(["user", "assistant"]), text: z.string() });

/** `result` is kept only for a look-up of the customer, and is their id. */
const Call = RetailCall.extend({ role: z.literal("tool_call"), result: Identifier.nullish() });

const MarkedCall = Call.extend({
  policy_flags: z.array(z.string()).nullish(),
  recorded_error: z.string().nullish(),
});
export type MarkedCall = z.infer<typeof MarkedCall>;

/** A step without its marks, which is all that the replay is given. */
export const Step = z.discriminatedUnion("role", [Words, Call]);
export type Step = z.infer<typeof Step>;

const Episode = z.object({
  id: CaseId,
  run: z.string().nullish(),
  steps: z.array(z.discriminatedUnion("role", [Words, MarkedCall])).min(1),
});
export type Episode = z.infer<typeof Episode> & { id: string };

export function readEpisodes(path: string): Episode[] {
  return readCaseLines([path]).map((line) => {
    const episode = parseCase(Episode, line);
    return { ...episode, id: String(episode.id ?? line.place) };
  });
}
