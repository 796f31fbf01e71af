import { randomInt } from "node:crypto";
import { z } from "zod";
import { type Failed, ok, type Result } from "@/lib/core/failure";
import type { Line } from "./caller";
import {
  argumentsOf,
  assistantMessage,
  callsOf,
  jsonSchemaOf,
  type ModelRequest,
  resultsMessage,
  textOf,
  userMessage,
} from "./exchange";
import { modelFailure } from "./failures";

const Locker = z.object({ locker: z.literal("north") });

const QUESTION: ModelRequest = {
  system: "This is a test of the connection. Use the tool, and then answer in one sentence.",
  messages: [userMessage("What is the code of the north locker?")],
  tools: [
    {
      type: "function",
      name: "get_locker_code",
      description: "Gives a locker's code.",
      inputSchema: jsonSchemaOf(z.strictObject({ locker: z.enum(["north", "south"]) })),
    },
  ],
};

/** Has a model call a tool and use its result, which is all that a chat asks of it. */
export async function probe(line: Line): Promise<Result<null>> {
  const first = await line.send("test", QUESTION);
  if (first.kind === "failed") return unlessOnlyTools(line, first);
  const calls = callsOf(first.value);
  if (!calls.some((call) => Locker.safeParse(argumentsOf(call)).success))
    return modelFailure("model_no_tools");

  const code = String(randomInt(100, 1000));
  const results = resultsMessage(calls.map((call) => ({ call, text: code, isError: false })));
  const messages = [...QUESTION.messages, assistantMessage(first.value), results];
  const second = await line.send("test", { ...QUESTION, messages });
  if (second.kind === "failed") return second;
  return textOf(second.value).includes(code) ? ok(null) : modelFailure("model_no_tools");
}

/** A server that was started without tool calling rejects any request that offers a tool. */
async function unlessOnlyTools(line: Line, rejection: Failed): Promise<Failed> {
  if (rejection.failure.code !== "model_request_rejected") return rejection;
  const plain = await line.send("test", { ...QUESTION, tools: undefined });
  return plain.kind === "ok" ? modelFailure("model_no_tools") : rejection;
}
