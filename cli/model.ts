import type { Command } from "commander";
import { MODEL_CHOICE, ModelChoice } from "@/lib/agent/model-choice";
import { SetupError } from "@/lib/platform/setup-error";
import { OPERATOR } from "@/lib/services/install";
import { addSubcommand } from "./commands/subcommand";
import { withWorkspace } from "./open-install";

type ModelFlags = { url?: string; name?: string; none?: boolean; dataDir?: string };

const KEY_SECRET = "model_api_key";

function choiceOf({ url, name, none }: ModelFlags, hasKey: boolean): ModelChoice {
  if (none) return { server: null };
  const server = { base_url: url, model: name, api_key: hasKey ? { secret: KEY_SECRET } : undefined };
  const parsed = ModelChoice.safeParse({ server });
  if (parsed.error) throw new SetupError("Give an http or https --url and a --name, or else --none.");
  return parsed.data;
}

export function addModelCommand(program: Command): void {
  addSubcommand(program, "model", "model --url http://127.0.0.1:11434/v1 --name qwen3")
    .description("choose the model that reads requests; its key, if any, is taken from MODEL_API_KEY")
    .option("--url <url>", "an OpenAI-compatible server, such as http://127.0.0.1:11434/v1")
    .option("--name <model>", "the model's name on that server")
    .option("--none", "go back to the built-in rules")
    .action(async (flags: ModelFlags) => {
      // From the environment, because an argument would stay in the shell's history.
      const key = process.env.MODEL_API_KEY;
      const choice = choiceOf(flags, Boolean(key));
      await withWorkspace(flags, async (app, workspaceId) => {
        if (key && choice.server) await app.vault.write(workspaceId, KEY_SECRET, key, OPERATOR);
        await app.agent.models.publish(workspaceId, MODEL_CHOICE, choice, OPERATOR);
        console.log(`Requests are now read by ${choice.server?.model ?? "the built-in rules"}.`);
      });
    });
}
