import { Prisma } from "@/lib/platform/db/generated/client";

/** The `PeoplesVerdict` on the run of the judgement `j`. A run can ask several times, and any no or edit counts. */
export const PEOPLES_VERDICT = Prisma.sql`(
  SELECT CASE
    WHEN bool_or(a.status = 'REJECTED') THEN 'rejected'
    WHEN bool_or(a.edited) THEN 'edited'
    WHEN bool_or(a.status = 'APPROVED') THEN 'approved'
    WHEN bool_or(a.status = 'PENDING') THEN 'waiting'
    ELSE 'undecided'
  END
  FROM approvals a WHERE a.run_id = j.run_id
)`;
