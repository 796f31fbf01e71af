import { COMMIT_KINDS } from "@/lib/core/transitions/transition";

/** All that a worker does which outlives it: each kind of commit, and its two calls about a payment. */
export const OPERATIONS = [
  ...COMMIT_KINDS.map((kind) => `commit ${kind}` as const),
  "send",
  "lookup",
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
