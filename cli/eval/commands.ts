import type { Command } from "commander";
import { addSubcommand } from "../commands/subcommand";
import { evaluateIntents } from "./intents";
import { printReport, type ReportFlags } from "./report";

export function addEvalCommands(program: Command): void {
  const evaluate = program.command("eval").description("score the product against labelled cases");

  addSubcommand(
    evaluate,
    "intents <files...>",
    "eval intents messages.jsonl",
    "eval intents labelled/ --json",
  )
    .description("score how guided mode reads requests and order numbers, by origin")
    .option("--json", "end with one line of JSON: {total, passed, failures}")
    .action(async (paths: string[], flags: ReportFlags) => printReport(await evaluateIntents(paths), flags));
}
