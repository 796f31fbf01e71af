import { writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { perform } from "./drill";
import { readFlags } from "./flags";
import { Cleanup, cleanUpEverything } from "./rig/cleanup";
import { makeKit } from "./rig/kit";
import { sabotage } from "./sabotage";
import { runSoak } from "./soak/soak";
import { printProblems, printRow } from "./table";
import { DRILLS } from "./twelve";

const flags = readFlags();
const cleanup = new Cleanup();

async function drillAndSoak(): Promise<boolean> {
  const kit = await makeKit(cleanup);
  const drills = [];
  for (const drill of flags.drills) {
    const { name, passed, seconds, problems } = await perform(drill, kit);
    printRow(DRILLS.indexOf(drill) + 1, name, passed ? "passed" : "FAILED", seconds);
    printProblems(problems);
    drills.push({ name, passed });
  }
  const soak = flags.soak && (await runSoak(kit, cleanup, flags.soak));

  const line = JSON.stringify({ drills, soak: soak?.figures ?? null });
  if (flags.report) await writeFile(flags.report, `${line}\n`);
  if (flags.json) console.log(line);
  return drills.every(({ passed }) => passed) && (soak?.passed ?? true);
}

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, () => cleanUpEverything().then(() => process.exit(128 + constants.signals[signal])));
}

try {
  const succeeded = await (flags.sabotage ? sabotage(cleanup) : drillAndSoak());
  process.exitCode = succeeded ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await cleanUpEverything();
}
