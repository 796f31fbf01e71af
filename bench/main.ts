import { parseArgs } from "node:util";
import { z } from "zod";
import { findPostgres } from "@/scripts/find-programs.mjs";
import { startPostgres } from "@/test/postgres";
import { latenciesMs, median, runsPerSecond } from "./measures";
import { openRig } from "./rig";

const ROUNDS = 5;
const LATENCY_SAMPLES = 200;

const { values } = parseArgs({
  options: { json: { type: "boolean" }, runs: { type: "string", default: "2000" } },
});
const runs = z.coerce.number().int().positive().parse(values.runs);

const programs = findPostgres();
if (!programs) throw new Error("The benchmark needs PostgreSQL's server programs.");
const postgres = await startPostgres(programs);
const rig = await openRig(postgres.url);

try {
  const rates = { a: [] as number[], b: [] as number[] };
  // The first round warms the compiler and the connections, and is not counted.
  for (let round = 0; round <= ROUNDS; round += 1) {
    const a = await runsPerSecond(rig, "a", runs);
    const b = await runsPerSecond(rig, "b", runs);
    console.error(
      `${round === 0 ? "Warm-up" : `Round ${round}`}: A ${a.toFixed(0)}, B ${b.toFixed(0)} runs/s`,
    );
    if (round === 0) continue;
    rates.a.push(a);
    rates.b.push(b);
  }
  const latency = await latenciesMs(rig, LATENCY_SAMPLES);
  await rig.check();

  const engines = [
    {
      name: "countersign",
      a_runs_per_s: Math.round(median(rates.a)),
      b_runs_per_s: Math.round(median(rates.b)),
      run_p50_ms: Number(latency.run.toFixed(1)),
      approval_p50_ms: Number(latency.approval.toFixed(1)),
    },
  ];
  if (values.json) console.log(JSON.stringify({ engines }));
  else console.table(engines);
} finally {
  await rig.close();
  await postgres.stop();
}
