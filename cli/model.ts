import type { Command } from "commander";
import { MODEL_CHOICE, ModelChoice } from "@/lib/agent/model-choice";
import { SetupError } from "@/lib/platform/setup-error";
import type { App } from "@/lib/services/app";
import { OPERATOR } from "@/lib/services/install";

type WithApp = (dataDir: string | undefined, work: (app: App) => Promise<void>) => Promise<void>;
type ModelFlags = { url?: string; name?: string; none?: boolean; dataDir?: string };

const KEY_SECRET = "model_api_key";

function choiceOf({ url, name, none }: ModelFlags, hasKey: boolean): ModelChoice {
  if (none) return { server: null };
  const server = { base_url: url, model: name, api_key: hasKey ? { secret: KEY_SECRET } : undefined };
  const parsed = ModelChoice.safeParse({ server });
  if (parsed.error) throw new SetupError("Give an http or https --url and a --name, or else --none.");
  return parsed.data;
}

export function addModelCommand(program: Command, withApp: WithApp): void {
  program
    .command("model")
    .description("choose the model that reads requests; its key, if any, is taken from MODEL_API_KEY")
    .option("--url <url>", "an OpenAI-compatible server, such as http://127.0.0.1:11434/v1")
    .option("--name <model>", "the model's name on that server")
    .option("--none", "go back to the built-in rules")
    .option("--data-dir <directory>", "the install's data directory")
    .action(async (flags: ModelFlags) => {
      // From the environment, because an argument would stay in the shell's history.
      const key = process.env.MODEL_API_KEY;
      const choice = choiceOf(flags, Boolean(key));
      await withApp(flags.dataDir, async (app) => {
        const workspace = await app.db.workspace.findFirst();
        if (!workspace) throw new SetupError("This install has no workspace yet: start it once first.");
        if (key && choice.server) await app.vault.write(workspace.id, KEY_SECRET, key, OPERATOR);
        await app.models.publish(workspace.id, MODEL_CHOICE, choice, OPERATOR);
        console.log(`Requests are now read by ${choice.server?.model ?? "the built-in rules"}.`);
      });
    });
}
