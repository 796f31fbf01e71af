import { z } from "zod";
import type { RequestFacts } from "../policy/facts";
import type { Verdict } from "../policy/judge";

/** What people did with a request that came to them. `undecided` ones expired, or were withdrawn. */
export const PeoplesVerdict = z.enum(["approved", "edited", "rejected", "waiting", "undecided"]);
export type PeoplesVerdict = z.infer<typeof PeoplesVerdict>;

/** A request as it really went. */
export type PastRequest = {
  /** Its run's, unless it was imported. */
  id: string;
  imported: boolean;
  atMs: number;
  /** The workspace's day. */
  day: string;
  facts: RequestFacts;
  happened: Verdict;
  /** In shadow mode, what the policy would have done by itself. */
  would: Verdict["outcome"] | null;
  people: PeoplesVerdict | null;
  /** When its money was sent, and when that failed or came back. */
  paidAtMs: number | null;
  freedAtMs: number | null;
};
