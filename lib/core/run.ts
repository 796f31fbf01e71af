import { z } from "zod";
import type { Effect } from "./effect";
import type { ChainHead } from "./event-chain";
import type { Failure } from "./failure";
import { Interrupt, type Signal } from "./interrupt";
import { Money } from "./money";
import type { RunStatus } from "./run-status";
import type { Receipt } from "./tool";
import type { Workflow } from "./workflow";

/** The small part of a run that every commit rewrites. */
export const Progress = z.object({
  stepsTaken: z.int(),
  retriesUsed: z.int(),
  /** Failed attempts, and waits for its turn, at the current step. */
  failures: z.int(),
  pauses: z.int(),
  /** How many of the run's signals are in its event stream. */
  signalsSeen: z.int(),
  interrupt: Interrupt.nullable(),
  /** The version of each connector at the time the run first used it. */
  pins: z.record(z.string(), z.int()),
});
export type Progress = z.infer<typeof Progress>;

export const FRESH_PROGRESS: Progress = {
  stepsTaken: 0,
  retriesUsed: 0,
  failures: 0,
  pauses: 0,
  signalsSeen: 0,
  interrupt: null,
  pins: {},
};

/** What lists show of a run, as its steps learn it. */
export const Summary = z.object({
  /** What people call the thing that the run is about, such as an order number. */
  reference: z.string().optional(),
  customerName: z.string().optional(),
  money: Money.optional(),
});
export type Summary = z.infer<typeof Summary>;

/** Everything that deciding a run's next move needs. Its lease holder keeps it in memory between steps. */
export type RunSnapshot = {
  id: string;
  workspaceId: string;
  requestId: string;
  traceId: string;
  customerId: string | null;
  workflow: Workflow;
  input: unknown;
  inputSalt: string;

  version: number;
  leaseEpoch: number;
  head: ChainHead;

  status: RunStatus;
  step: string;
  progress: Progress;
  /** Why the run left its happy path. It stays while later steps tell the customer. */
  failure: Failure | null;
  /** What last went wrong at the current step. */
  setback: Failure | null;
  summary: Summary | null;

  outputs: Record<string, unknown>;
  effects: Effect[];
  signals: Signal[];
  /** Receipts, by effect key, that reached a worker after it had lost the run. */
  lateReceipts: Record<string, Receipt>;
};
