import { COMMIT_KINDS } from "@/lib/core/transitions/transition";

/** All that a worker does which outlives it: each kind of commit, and its two calls about a payment or a notice. */
export const OPERATIONS = [
  ...COMMIT_KINDS.map((kind) => `commit ${kind}` as const),
  "send",
  "lookup",
  "send of a notice",
  "lookup of a notice",
  // A trap springs at the first commit of its kind. These are the later ones, once the money has moved.
  "commit done at verify",
  "commit action_permitted at tell_refunded",
  "commit replied at tell_refunded",
  "commit looked_up at tell_refunded",
] as const;
export type Operation = (typeof OPERATIONS)[number];

export const SIDES = ["before", "after"] as const;
export type Side = (typeof SIDES)[number];

export type Boundary = `${Side} ${Operation}`;

/** What a worker does, once, on coming to a boundary. `throw` stands for a bug in the engine. */
export type Trap = { at: Boundary; does: "SIGKILL" | "SIGSTOP" | "throw" };

export type WorkerReport =
  | { kind: "named"; leaseOwner: string }
  | { kind: "armed" }
  | { kind: "trapped"; at: Boundary }
  /** For each commit that it begins after it has been frozen and woken. */
  | { kind: "verdict"; runId: string; leaseEpoch: number; verdict: string };
