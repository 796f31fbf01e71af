import { z } from "zod";
import { bareTools } from "@/lib/connectors/bare-tools";
import { connect } from "./connect";
import { openEngine } from "./engine";

const HANDLERS = {
  async look(step) {
    const read = await step.read("look", {}, z.unknown());
    return read.kind === "ok" ? { kind: "done", output: read.value } : read;
  },
  pay: () => ({ kind: "act", tool: "pay", args: {} }),
  wait: (step) =>
    step.answer ? { kind: "done", output: {} } : { kind: "ask", question: {}, withinMs: 60_000 },
};

/** An engine whose steps `look` and `pay` call those of `smallConnector`, and whose step `wait` waits for an answer. */
export async function openConnectedEngine(
  document: object,
  steps: (string | object)[],
  { secrets = {}, env = {} } = {},
) {
  const t = await openEngine(HANDLERS, {
    env,
    step: { tools: ["look", "pay"] },
    source: ({ switchboard }) => bareTools(switchboard),
  });
  await t.publish(steps);
  await connect(t, "provider", document, secrets);
  return t;
}
