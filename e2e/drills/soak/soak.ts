import { audit } from "../audit/audit";
import type { Finding } from "../audit/finding";
import type { Cleanup } from "../rig/cleanup";
import type { Kit } from "../rig/kit";
import { openRig } from "../rig/rig";
import { printProblems, printRow } from "../table";
import { timeTakeovers } from "./kills";
import { readOutcomes } from "./outcomes";
import { type SoakSize, storm } from "./storm";

const TAKEOVER_P99_WITHIN_MS = 10_000;
const LEAST_UNAIDED = 0.995;

/** The shipped workflow and the default settings, under every fault at once. */
export async function runSoak(kit: Kit, cleanup: Cleanup, size: SoakSize) {
  const { idempotency } = size;
  console.log(
    `\nSoak: 30% of the provider's calls fail, and it has ${idempotency ? "" : "no "}idempotency keys`,
  );
  const startedAt = performance.now();
  const rig = await openRig(kit, cleanup, { quick: false, idempotency });
  const { kills, restarts, tickets, orphans } = await storm(rig, size);

  const audited = await audit(rig);
  const outcomes = await readOutcomes(rig, tickets);
  const takeovers = await timeTakeovers(rig, orphans);
  const findings = [...audited, ...outcomes.unpaid];
  const count = (wanted: Finding["kind"]) => findings.filter(({ kind }) => kind === wanted).length;
  const figures = {
    runs: outcomes.runs,
    kills,
    duplicates: count("duplicate"),
    overpaid: count("overpaid"),
    unapproved: count("unapproved"),
    lost: count("lost"),
    escalated: outcomes.escalated,
    takeover_p99_ms: takeovers.p99Ms,
  };

  const unaided = 1 - outcomes.everEscalated / outcomes.runs;
  const problems = findings.map(({ kind, message }) => `Audit, ${kind}: ${message}`);
  if (!idempotency) problems.push(...outcomes.needless);
  if (idempotency && unaided < LEAST_UNAIDED)
    problems.push("Too many runs needed a person", ...outcomes.needless);
  if (takeovers.p99Ms === null) problems.push("No killed worker held a run, so no takeover was measured");
  else if (takeovers.p99Ms > TAKEOVER_P99_WITHIN_MS) problems.push("Takeovers were too slow");

  const rows = {
    Runs: figures.runs,
    "Refunds in the provider's books": outcomes.refunds,
    "Workers killed": kills,
    "PostgreSQL restarts": restarts,
    Duplicates: figures.duplicates,
    Overpaid: figures.overpaid,
    Unapproved: figures.unapproved,
    Lost: figures.lost,
    Escalated: figures.escalated,
    "  with a refund unsent, and not only a notice": outcomes.unsentRefunds,
    "  for anything but a send that the provider has no record of": outcomes.needless.length,
    "Never escalated": `${(unaided * 100).toFixed(2)}%`,
    "Runs held by killed workers": orphans.length,
    "  that went on with no run.recovered event": takeovers.unannounced,
    "Takeover in ms, outages included: median": takeovers.medianMs,
    "  99th percentile": takeovers.p99Ms,
    "  longest": takeovers.longestMs,
  };
  for (const [name, value] of Object.entries(rows)) printRow("", name, value ?? "none");
  const passed = problems.length === 0;
  printRow("", "Soak", passed ? "passed" : "FAILED", (performance.now() - startedAt) / 1000);
  printProblems(problems);
  return { passed, figures };
}
