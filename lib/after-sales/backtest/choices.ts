import { z } from "zod";

/** In days, of which today is the last. */
export const PERIODS = [7, 30, 90, 365] as const;

export const IMPORT_DAYS = 90;

export const Choices = z.strictObject({
  days: z.literal(PERIODS),
  /** `published` replays that policy too, so that only the draft's own changes show. */
  against: z.enum(["published", "history"]),
  withImported: z.boolean(),
});
export type Choices = z.infer<typeof Choices>;

/** The bar of the chart into which a day falls: itself or, over a year, its month. */
export function barOf(day: string, { days }: Choices): string {
  return days > 90 ? day.slice(0, 7) : day;
}
