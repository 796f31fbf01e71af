import { EXCEPTIONS } from "@/lib/after-sales/statements/verdicts";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";

/** Lines that do not match, and that nobody has explained. A refund that several statements list counts once. */
export async function countOpenExceptions(db: WorkspaceDatabase): Promise<number> {
  const { _sum } = await db.statementTally.aggregate({
    _sum: { lines: true },
    where: { verdict: { in: [...EXCEPTIONS] }, prevails: true, explained: false },
  });
  return _sum.lines ?? 0;
}
