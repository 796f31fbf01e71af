import { z } from "zod";
import type { Failed, Failure, Result } from "./failure";
import { Identifier } from "./identifier";
import type { Money } from "./money";

/** What became of accepted money. It is apart from the call's status, and can change weeks later. */
export const Settlement = z.enum(["pending", "settled", "reversed"]);
export type Settlement = z.infer<typeof Settlement>;

export const Receipt = z.object({
  providerRef: Identifier,
  settlement: Settlement.nullable(),
  /** The provider's word for why it is pending or was reversed. */
  reason: Identifier.optional(),
});
export type Receipt = z.infer<typeof Receipt>;

/** Work that a provider has taken on and not finished. With no `everyMs` it is not polled: the provider calls back. */
export type Job = { id: string; withinMs: number; everyMs: number | null };

/** The jobs that a step's reads have started, by what was asked. They outlive an attempt that waits for them. */
export const ReadJobs = z.record(z.string(), z.object({ id: z.string(), untilMs: z.number() }));
export type ReadJobs = z.infer<typeof ReadJobs>;

/** The answer to one send. `not_sent` and `rejected` are certain; anything doubtful is `unknown`. */
export type Reply =
  | { kind: "accepted"; receipt: Receipt }
  | { kind: "underway"; job: Job }
  | { kind: "not_sent" | "rejected" | "unknown"; failure: Failure };

/** What a provider promises about a write, which decides when it may be sent again. */
export const DeliveryTerms = z.object({
  timeoutMs: z.number(),
  /** How long after a send's deadline the provider may still act on it. */
  settleMs: z.number(),
  /** How long the provider drops a repeat of a key. Zero where it never does. */
  dedupeWindowMs: z.number(),
  /** How long after accepting it the provider may still take it back. */
  reversibleMs: z.number(),
  /** Nothing rests on it, so a doubt that no lookup settles fails the write, and is not put to a person. */
  expendable: z.literal(true).optional(),
});
export type DeliveryTerms = z.infer<typeof DeliveryTerms>;

/** What is done about a write that stands when its run ends badly. */
export const Undo = z.discriminatedUnion("kind", [
  /** Another tool takes it back. That tool is given `{request, provider_ref}`. */
  z.object({ kind: z.literal("compensable"), tool: z.string() }),
  /** It stands, and is reported as done. */
  z.object({ kind: z.literal("irreversible") }),
  /** No call takes it back, and a person must square it. */
  z.object({ kind: z.literal("reconcile_only") }),
]);
export type Undo = z.infer<typeof Undo>;

/** A claim on a limited thing, judged in the commit that opens the effect. */
export type Reservation = {
  counter: string;
  amount: number;
  /** The most that the counter may hold, this claim included. Null records the claim without judging it. */
  limit: number | null;
  /** For good, until the effect's outcome is known, or for a number of milliseconds. */
  lasts: "always" | "until_resolved" | number;
  /** When it does not fit: plan the action again shortly, or else ask a person or refuse it, citing a rule. */
  whenFull: "replan" | { askPerson: string } | { refuse: string };
};

/** What the books say of a write's money. Its amount is goods + tax + shipping − fees, in minor units. */
export type BookEntry = {
  orderId: string;
  reason: string;
  storeCredit: boolean;
  tax: number;
  shipping: number;
  fees: number;
};

/** One write. An action has several when, say, an order was paid in two ways. */
export type PlannedEffect = {
  /** Tells it from the action's other effects, and goes into its key. */
  item: string;
  request: unknown;
  money: Money | null;
  entry?: BookEntry;
  /** What the write leaves the customer owed, for the run's other effects to pay. */
  owes?: Money;
  reservations: Reservation[];
};

/** A value, and the customer to whom it belongs. The gateway hands it over to that customer's runs only. */
export type Owned<Value> = {
  owner: string | null;
  value: Value;
  /** When it was read, if the provider is down and this is an earlier answer. */
  staleSinceMs?: number;
};

export type Plan = {
  effects: [PlannedEffect, ...PlannedEffect[]];
  /** What an approver should know about the resource as it stands. */
  facts?: unknown;
  /** The part of that on which an approval rests. If a fresh plan has others, the approval is void. */
  premises?: unknown;
};

/** Who a tool is used for. It comes from the run, never from the arguments. */
export type Caller = {
  customerId: string | null;
  signal: AbortSignal;
  jobs: ReadJobs;
  mayBeStale?: boolean;
  /** A person waits for the answer, so even a provider that is being left alone is asked. */
  insists?: boolean;
};

type Described<Args> = { name: string; description: string; input: z.ZodType<Args> };

export interface ReadTool<Args = unknown> extends Described<Args> {
  kind: "read";
  read(args: Args, caller: Caller): Promise<Result<Owned<unknown>>>;
}

export interface ActionTool<Args = unknown> extends Described<Args> {
  kind: "action";
  risk: "low" | "money";
  terms: DeliveryTerms;
  undo: Undo;
  /** What two requests have in common when they ask for the same thing. Without it, all their arguments. */
  essence?(args: Args): unknown;
  /** Reads the resource afresh and writes nothing. A refusal is `Owned` too: its reason is the owner's business. */
  plan(args: Args, caller: Caller): Promise<Result<Owned<Result<Plan>>>>;
  /** Reads the resource again before a send that has had to wait. Returns why it no longer fits, or null. */
  recheck?(request: unknown, key: string, caller: Caller): Promise<Failed | null>;
  /** Sends at most once, and gives up at the timeout. */
  send(request: unknown, key: string, timeoutMs: number): Promise<Reply>;
  /** Asks after a job that a send started. */
  poll?(request: unknown, key: string, job: string): Promise<Reply>;
  /**
   * Every record at the provider that carries the key. A search that may be incomplete is a failure.
   * One that `insists` asks even a provider that is being left alone.
   */
  lookUp?(request: unknown, key: string, insists?: boolean): Promise<Result<Receipt[]>>;
  /** The provider's record under a reference, provided that it is exactly what the request asked for. */
  recognise?(request: unknown, key: string, providerRef: string, caller: Caller): Promise<Result<Receipt>>;
}

export type Tool = ReadTool | ActionTool;
