import { z } from "zod";
import { Name } from "@/lib/core/identifier";
import { Undo } from "@/lib/core/tool";
import { Expression } from "./expression";

/** A document holds only the name of a secret. Its value is read from the vault for each call. */
const SecretReference = z.strictObject({ secret: Name });

/** Events that the provider posts, signed as Standard Webhooks are. Expressions see the event. */
const Events = z.strictObject({
  signing_secret: SecretReference,
  /** The key that the effect was sent with, where the event has it, and the effect's receipt as it now stands. */
  key: Expression,
  result: Expression,
});
export type Events = z.infer<typeof Events>;

const Protocol = z.strictObject({
  type: z.literal("http"),
  base_url: z.union([z.url({ protocol: /^https?$/ }), SecretReference]),
  events: Events.optional(),
});

const Identity = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("none") }),
  z.strictObject({ type: z.literal("bearer"), token: SecretReference }),
]);

const Parameters = z.strictObject({
  timeout_ms: z.int().min(1).max(120_000).default(5000),
  /** The waits before each quick retry. They are for reads: a write is never resent from here. */
  read_retries_ms: z.array(z.int().min(0).max(10_000)).max(5).default([500, 2000]),
  max_reply_bytes: z.int().min(1).default(5_000_000),
});

/** Expressions see `args`, an action's `key`, and a later page's `cursor`. */
const Request = z.strictObject({
  method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]),
  /** `{name}` stands for an argument, escaped. */
  path: z.string().startsWith("/"),
  query: Expression.optional(),
  body: Expression.optional(),
});
export type Request = z.infer<typeof Request>;

export const Meaning = z.enum(["ok", "not_found", "rejected", "unauthorized", "rate_limited", "unknown"]);
export type Meaning = z.infer<typeof Meaning>;

/** One exchange with the provider. Expressions about its reply see `status` and `body`. */
const Exchange = z.strictObject({
  request: Request,
  /** The first that holds says what the reply means. Where none does, its status says. */
  rules: z.array(z.strictObject({ when: Expression, means: Meaning })).default([]),
  /** The provider's own explanation of an error. */
  error: Expression.optional(),
});
export type Exchange = z.infer<typeof Exchange>;

const Operation = Exchange.extend({
  description: z.string().min(1),
  /** A JSON Schema for the arguments. */
  input: z.record(z.string(), z.unknown()),
  /** Maps a good reply: to a canonical shape for a read, to `{provider_ref, settlement, reason}` for an action. */
  result: Expression,
});

const Lookup = Exchange.extend({
  /** The page's list of records. */
  records: Expression,
  /** The next page's cursor, where there is one. */
  next: Expression.optional(),
  /** Of one record: the key that it was sent with, and its receipt. */
  key: Expression,
  result: Expression,
});
export type Lookup = z.infer<typeof Lookup>;

const ReadOperation = Operation.extend({ kind: z.literal("read") });
export type ReadOperation = z.infer<typeof ReadOperation>;

const ActionOperation = Operation.extend({
  kind: z.literal("action"),
  risk: z.enum(["low", "money"]),
  /** Only where the provider promises to drop a repeat of the key within the window. */
  idempotency: z.strictObject({ header: z.string(), window_ms: z.int().positive() }).optional(),
  /** How long after a call is given up on the provider may still complete it. */
  settle_ms: z.int().min(0).default(60_000),
  /** How long after accepting it the provider may still take it back. It is asked now and then until that. */
  reversible_ms: z.int().min(0).default(0),
  /** What is done about it when its run ends badly. */
  undo: Undo.default({ kind: "reconcile_only" }),
  lookup: Lookup.optional(),
});
export type ActionOperation = z.infer<typeof ActionOperation>;

export const ConnectorDocument = z.strictObject({
  title: z.string().min(1).max(80),
  protocol: Protocol,
  identity: Identity,
  parameters: Parameters.prefault({}),
  mapping: z.record(Name, z.discriminatedUnion("kind", [ReadOperation, ActionOperation])),
});
export type ConnectorDocument = z.input<typeof ConnectorDocument>;
export type ConnectorConfig = z.output<typeof ConnectorDocument>;
