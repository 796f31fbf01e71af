import type { Command } from "commander";
import { addSubcommand } from "../commands/subcommand";
import { evaluateIntents } from "./intents";
import { printReport, type ReportFlags } from "./report";
import { evaluateRetail } from "./retail/send-actions";

type StoreFlags = ReportFlags & { store: string };

const JSON_FLAG = ["--json", "end with one line of JSON: {total, passed, failures}"] as const;
const STORE_FLAG = ["--store <file>", "the shop's records, from which every case starts"] as const;

export function addEvalCommands(program: Command): void {
  const evaluate = program.command("eval").description("score the product against labelled cases");

  addSubcommand(evaluate, "retail <file>", "eval retail tasks.jsonl --store db.json")
    .description("send each task's actions to a throwaway shop, and compare its final records")
    .requiredOption(...STORE_FLAG)
    .option(...JSON_FLAG)
    .action(async (path: string, flags: StoreFlags) =>
      printReport(await evaluateRetail(path, flags.store), flags),
    );

  addSubcommand(
    evaluate,
    "intents <files...>",
    "eval intents messages.jsonl",
    "eval intents labelled/ --json",
  )
    .description("score how guided mode reads requests and order numbers, by origin")
    .option(...JSON_FLAG)
    .action(async (paths: string[], flags: ReportFlags) => printReport(await evaluateIntents(paths), flags));
}
