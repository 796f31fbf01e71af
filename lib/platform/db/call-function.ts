import { z } from "zod";
import type { Database } from "./client";

const Rows = z.tuple([z.object({ answer: z.string() })]);

/** Calls a function of `prisma/sql`. The answer travels as text, which spares Prisma a walk over it. */
export async function callFunction<Answer>(
  db: Database,
  call: string,
  parameters: (string | number)[],
  answer: z.ZodType<Answer>,
): Promise<Answer> {
  const [row] = Rows.parse(await db.$queryRawUnsafe(`SELECT ${call}::text AS answer`, ...parameters));
  return answer.parse(JSON.parse(row.answer));
}
