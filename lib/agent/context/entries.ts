import { z } from "zod";
import { Reply } from "../models/exchange";

/** What happened outside the loop, for the model to know. */
export const Happening = z.object({
  /** `customer` is what they typed, `click` what they chose on a card, `guide` a reply of guided mode. */
  kind: z.enum(["customer", "click", "staff", "guide", "outcome"]),
  text: z.string(),
});
export type Happening = z.infer<typeof Happening>;

export const ToolResult = z.object({
  tool: z.string(),
  /** What the model is shown, and the one line that is left of it once it is old. */
  text: z.string(),
  line: z.string(),
  /** The failure's code. */
  error: z.string().optional(),
  /** The same for two reads of the same thing. */
  read: z.string().optional(),
  keep: z.unknown().optional(),
  handOver: z.boolean().optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

const ReplyEntry = Reply.extend({
  kind: z.literal("reply"),
  origin: z.string(),
  /** The sequence of the last entry that the model had seen. More can be added while it works. */
  saw: z.int(),
  /** A hash of all that the request held, to which the reply's thinking may be bound. */
  prefix: z.string(),
});
export type ReplyEntry = z.infer<typeof ReplyEntry>;

/** What we answered to a reply: its calls' results, in their order, or why it was not accepted. */
const FollowUp = z.object({
  kind: z.literal("follow_up"),
  /** The reply's sequence. */
  to: z.int(),
  results: z.array(ToolResult),
  problem: z.string().optional(),
  /** Whether the reply was invalid, so that the next one is a repair. */
  invalid: z.boolean(),
});
export type FollowUp = z.infer<typeof FollowUp>;

/** What the caller knows for certain. Each sentence survives compaction word for word. */
export const Facts = z.object({
  effects: z.array(z.string()),
  openTasks: z.array(z.string()),
  /** Beyond the customer's own words, which are kept in any case. */
  goals: z.array(z.string()).optional(),
  constraints: z.array(z.string()).optional(),
});
export type Facts = z.infer<typeof Facts>;

export const Quote = z.object({ sequence: z.int(), text: z.string(), chosen: z.boolean() });
export type Quote = z.infer<typeof Quote>;

/** Stands for everything before the place `keepFrom`. */
const Memory = z.object({
  kind: z.literal("memory"),
  keepFrom: z.number(),
  quotes: z.array(Quote),
  facts: Facts,
});
export type Memory = z.infer<typeof Memory>;

export const Entry = z.discriminatedUnion("kind", [Happening, ReplyEntry, FollowUp, Memory]);
export type Entry = z.infer<typeof Entry>;

export type Stored<Kind extends Entry = Entry> = Kind & { sequence: number };
