import { Command, InvalidArgumentError, Option } from "commander";
import { SetupError } from "@/lib/platform/setup-error";
import manifest from "@/package.json";
import { migrateCommand } from "./commands/migrate";
import { startCommand } from "./commands/start";
import { webCommand } from "./commands/web";
import { workerCommand } from "./commands/worker";
import { addModelCommand } from "./model";
import { withApp } from "./open-install";
import { LOOPBACK } from "./ports";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Use a whole number from 0 to 65535.");
}

const port = new Option("--port <number>", "the console's port, or 0 for any")
  .argParser(parsePort)
  .default(3000);
const host = new Option("--host <address>", "the address to listen on").default(LOOPBACK);
const dataDir = new Option(
  "--data-dir <directory>",
  "where the secret and the embedded database live (default: .countersign)",
);

const program = new Command("countersign").description(manifest.description).version(manifest.version);

program
  .command("start")
  .description("run the console, a worker and, without DATABASE_URL, the embedded database")
  .option("--demo", "add the sandbox shop and demo accounts, and keep the data in .countersign-demo")
  .option("--store <file>", "load the sandbox shop from this file, in a data directory of its own")
  .addOption(port)
  .addOption(host)
  .addOption(dataDir)
  .option("--json", "when ready, print one line of JSON in place of the welcome")
  .option("--check", "only check the flags, the settings and the port")
  .action(startCommand);

program
  .command("web")
  .description("run only the console and the API")
  .addOption(port)
  .addOption(host)
  .addOption(dataDir)
  .action(webCommand);

program.command("worker").description("run only a worker").addOption(dataDir).action(workerCommand);

program
  .command("migrate")
  .description("bring the database up to date")
  .addOption(dataDir)
  .action(migrateCommand);

addModelCommand(program, withApp);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
// Start-up that a signal cut short may still have work in hand. Output goes first: pipes are not always synchronous.
process.stdout.write("", () => process.exit());
