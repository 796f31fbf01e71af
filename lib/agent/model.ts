import { z } from "zod";
import { ok, type Result } from "@/lib/core/failure";

/** Every answer says whether it can be acted on without a person's check. */
export type Judged = { clear: boolean };

/** A question with a checkable answer. */
export type Task<Answer extends Judged> = {
  instructions: string;
  /** Data for the task. It may quote a customer, and is marked as not to be obeyed. */
  input: unknown;
  answer: z.ZodType<Answer>;
  /** What was wrong with the last answer, when this is a repair. */
  correction?: string;
  /** The answer where no model is configured. In place of one that is down, it is marked unclear. */
  byRules(): Answer;
};

/** Who answered, which every screen that shows the answer says. */
export const Answerer = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("rules") }),
  z.object({ kind: z.literal("model"), name: z.string() }),
]);
export type Answerer = z.infer<typeof Answerer>;

/** A model only proposes. It is handed no tool, and nothing that it says is taken as an amount or an approval. */
export interface Model {
  /** Who will be asked first, and after `answer`, who did answer. */
  answerer: Answerer;
  answer<Answer extends Judged>(task: Task<Answer>, signal: AbortSignal): Promise<Result<Answer>>;
}

export const BUILT_IN_RULES: Model = {
  answerer: { kind: "rules" },
  answer: async (task) => ok(task.answer.parse(task.byRules())),
};
