import { Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { DRILLS } from "./twelve";

const RUNS_PER_KILL = 50;
const RUNS_PER_RESTART = 2000;

function wholeNumber(least: number, most: number) {
  return (text: string) => {
    const parsed = z.coerce.number().int().min(least).max(most).safeParse(text);
    if (parsed.error) throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return parsed.data;
  };
}

type Given = {
  drills: boolean;
  soak: boolean;
  only?: number[];
  runs: number;
  kills?: number;
  restarts?: number;
  idempotency?: boolean;
  sabotage?: boolean;
  json?: boolean;
  report?: string;
};

export function readFlags() {
  const drillNumbers = (list: string) => list.split(",").map(wholeNumber(1, DRILLS.length));
  const sabotage = new Option(
    "--sabotage",
    "remove each guard from a private copy, and expect a drill to fail",
  );
  const command = new Command("npm run drill --")
    .description("Runs the twelve drills and then the soak, on real processes and a real PostgreSQL.")
    .option("--no-soak", "leave out the soak")
    .option("--no-drills", "leave out the drills")
    .option("--only <numbers>", "run these drills and no soak, as in 2,11", drillNumbers)
    .option("--runs <count>", "the soak's refunds", wholeNumber(10, 30_000), 10_000)
    .option(
      "--kills <count>",
      `its SIGKILLs (default: one in ${RUNS_PER_KILL} refunds)`,
      wholeNumber(1, 2000),
    )
    .option(
      "--restarts <count>",
      `its database restarts (default: one in ${RUNS_PER_RESTART})`,
      wholeNumber(0, 50),
    )
    .option("--idempotency", "soak a provider that honours keys: 99.5% of runs must need no person")
    .addOption(sabotage.conflicts(["only", "json", "report"]))
    .option("--json", "end with the results as one line of JSON")
    .option("--report <file>", "write that line to a file");
  const given = command.parse().opts<Given>();

  const { runs, only, idempotency = false } = given;
  const { kills = Math.ceil(runs / RUNS_PER_KILL), restarts = Math.ceil(runs / RUNS_PER_RESTART) } = given;
  const drills = DRILLS.filter((_, index) => given.drills && (only?.includes(index + 1) ?? true));
  const soak = given.soak && !only ? { runs, kills, restarts, idempotency } : null;
  if (drills.length === 0 && !soak) command.error("error: these flags leave nothing to run");
  if (restarts > kills)
    command.error("error: each restart follows a kill, so --restarts may not exceed --kills");
  return { ...given, drills, soak };
}
