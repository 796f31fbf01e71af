import { type Drill, perform } from "./drill";
import type { Cleanup } from "./rig/cleanup";
import { makeKit, type Patch } from "./rig/kit";
import { printProblems, printRow } from "./table";
import { DRILLS } from "./twelve";
import { deliveredTenTimes } from "./twelve/delivered-ten-times";
import { frozenWorker } from "./twelve/frozen-worker";
import { killedAfterPayment } from "./twelve/killed-after-payment";
import { replayedNonce } from "./twelve/replayed-nonce";

/** `harm` is what the drill must report. Going red for any other reason shows nothing. */
type Sabotage = Patch & { guard: string; drill: Drill; harm: RegExp };

const COMMIT = "prisma/sql/commit-transitions.sql";

const SABOTAGES: Sabotage[] = [
  {
    guard: "the lookup before an unknown outcome is resent",
    // Straight from the doubt, because an ordinary retry would reread the order and find the refund there.
    file: "lib/core/transitions/effects.ts",
    replacements: [
      ["if (cause.retryAfterMs) sleep(draft, cause.retryAfterMs);", "startSend(draft, effect);"],
    ],
    drill: killedAfterPayment,
    harm: /Audit, duplicate/,
  },
  {
    guard: "the reservation check",
    file: COMMIT,
    replacements: [["IF full_counters IS NOT NULL THEN", "IF false THEN"]],
    drill: deliveredTenTimes,
    harm: /Audit, overpaid/,
  },
  {
    guard: "the version and lease comparison",
    file: COMMIT,
    replacements: [
      ["r.version - (t.version - 1) AS ahead", "0 AS ahead"],
      [" AND r.lease_epoch = t.lease_epoch", ""],
    ],
    drill: frozenWorker,
    harm: /under a lost lease came back as "committed"/,
  },
  {
    guard: "the nonce check",
    file: COMMIT,
    replacements: [
      ["RETURN jsonb_build_object('kind', 'replayed');", "NULL;"],
      // The table's primary key is the same check over again.
      [
        "given FROM jsonb_array_elements(tokens) given;",
        "given FROM jsonb_array_elements(tokens) given ON CONFLICT DO NOTHING;",
      ],
    ],
    drill: replayedNonce,
    harm: /Audit, unapproved/,
  },
];

/** Takes each guard out of a private copy in turn. Returns whether a drill caught every one. */
export async function sabotage(cleanup: Cleanup): Promise<boolean> {
  let caughtAll = true;
  for (const { guard, drill, harm, ...patch } of SABOTAGES) {
    const { problems, seconds } = await perform(drill, await makeKit(cleanup, patch));
    const isCaught = problems.some((problem) => harm.test(problem));
    printRow(DRILLS.indexOf(drill) + 1, `Without ${guard}`, isCaught ? "red" : "MISSED", seconds);
    printProblems(problems);
    caughtAll &&= isCaught;
  }
  console.log(caughtAll ? "\nEach missing guard turned its drill red." : "\nA missing guard was not caught.");
  return caughtAll;
}
