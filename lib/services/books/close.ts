import { z } from "zod";
import { hashValue } from "@/lib/core/hash";
import { audit } from "@/lib/platform/audit";
import { topics } from "@/lib/runtime/topics";
import { actorRef, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { capacityToClose, findPeriod, MonthName } from "./periods";
import { compileReport, givesPause } from "./report";

const SignOff = z.strictObject({
  month: MonthName,
  /** Names the figures that the signer saw. */
  hash: z.string(),
  note: z.string().trim().max(500).default(""),
});
export type SignOff = z.input<typeof SignOff>;

const OBSTACLES = {
  closed: "This month has already been closed.",
  behind_another: "Months close in order. Close the earlier one first.",
  under_way: "A month can be closed from five minutes after its end.",
};

export async function closePeriod(app: App, staff: Staff, input: unknown): Promise<void> {
  const capacity = await capacityToClose(app, staff);
  if (!capacity) throw new ServiceError("forbidden", "Only finance can close a month.");
  const { month, hash, note } = parseInput(SignOff, input);
  const { workspaceId } = staff;
  const by = actorRef(staff);

  const { state, heading, signed } = await findPeriod(app, workspaceId, month);
  // The same sign-off again, as after an answer that was lost.
  if (signed?.signedBy === by && signed.hash === hash) return;
  if (state !== "ready") throw new ServiceError("conflict", OBSTACLES[state]);
  const report = await compileReport(app, workspaceId, heading);
  if (hashValue(report) !== hash)
    throw new ServiceError(
      "conflict",
      "The figures have changed since you saw them. Go back and read them again.",
    );
  if (givesPause(report) && !note)
    throw new ServiceError(
      "invalid",
      "Something is still open. Say in the note why the month can close all the same.",
    );

  const standIn = capacity === "stand_in";
  await app.workspace(workspaceId).$transaction(async (tx) => {
    const signature = {
      signedBy: by,
      standIn,
      note: note ? JSON.stringify(note) : null,
      signedAt: new Date(),
    };
    const data = { workspaceId, month, endsAt: new Date(report.untilMs), report, hash, ...signature };
    const { count } = await tx.period.createMany({ data, skipDuplicates: true });
    if (count === 0) throw new ServiceError("conflict", OBSTACLES.closed);
    // The note can name a customer, and an event can never be erased.
    await audit(tx, workspaceId, { type: "period.closed", data: { month, hash, by, standIn } });
  });
  app.notifier.soon([topics.books(workspaceId)]);
}
