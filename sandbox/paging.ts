import { z } from "zod";
import { Refusal } from "./refusal";

export const Paging = z.object({
  after: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

/** Oldest first, so a row that is added while a caller pages is never skipped. */
export function paginate<Row extends { id: string }>(rows: Row[], { after, limit }: z.infer<typeof Paging>) {
  const start = after ? rows.findIndex(({ id }) => id === after) + 1 : 0;
  if (after && start === 0) throw new Refusal(400, "invalid_request", "after: Not an id in this list");
  const page = rows.slice(start, start + limit);
  return { page, next: start + limit < rows.length ? page.at(-1)?.id : null };
}
