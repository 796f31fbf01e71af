import { audit } from "./audit/audit";
import { Cleanup } from "./rig/cleanup";
import type { Kit } from "./rig/kit";
import { openRig, type Rig, type RigOptions } from "./rig/rig";

/** It passes by returning, and fails by throwing. */
export type Drill = { name: string; run(kit: Kit): Promise<void> };

export type Outcome = { name: string; passed: boolean; seconds: number; problems: string[] };

function problemsOf(error: unknown): string[] {
  if (error instanceof AggregateError) return error.errors.flatMap(problemsOf);
  return [error instanceof Error ? error.message : String(error)];
}

/** Plays on a fresh rig and then audits it. The audit runs after a failure too, because it says what harm was done. */
export async function audited(kit: Kit, play: (rig: Rig) => Promise<void>, options: RigOptions = {}) {
  const cleanup = new Cleanup();
  const problems: unknown[] = [];
  try {
    const rig = await openRig(kit, cleanup, options);
    await play(rig).catch((error) => problems.push(error));
    const findings = await audit(rig);
    problems.push(...findings.map(({ kind, message }) => `Audit, ${kind}: ${message}`));
  } catch (error) {
    problems.push(error);
  } finally {
    await cleanup.run();
  }
  if (problems.length > 0) throw new AggregateError(problems);
}

/** Waits for every part, so that one's failure neither hides another's nor leaves it running. */
export async function sideBySide(parts: Promise<unknown>[]): Promise<void> {
  const results = await Promise.allSettled(parts);
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length > 0) throw new AggregateError(errors);
}

/** Says in which part of a drill a failure happened. */
export function labelled<Answer>(label: string, part: Promise<Answer>): Promise<Answer> {
  return part.catch((error) => {
    throw new AggregateError(problemsOf(error).map((problem) => `${label}: ${problem}`));
  });
}

export async function perform({ name, run }: Drill, kit: Kit): Promise<Outcome> {
  const startedAt = performance.now();
  const problems = await run(kit).then((): string[] => [], problemsOf);
  return { name, passed: problems.length === 0, seconds: (performance.now() - startedAt) / 1000, problems };
}
