import { z } from "zod";
import { describeIssue, failed, ok, type Result } from "@/lib/core/failure";
import type { ActionTool, ReadTool, Tool } from "@/lib/core/tool";
import { lookUp, poll, send } from "./actions";
import {
  type ActionOperation,
  type ConnectorConfig,
  type Operation,
  parseConnector,
  type ReadOperation,
} from "./document/connector-document";
import { Line, type Surroundings } from "./line";
import { fetchOne, read } from "./reads";

/** One published version of a connector's document. */
export type Definition = { name: string; version: number; config: ConnectorConfig };

export function compileConnector(name: string, version: number, body: unknown): Definition {
  const parsed = parseConnector(body);
  if (parsed.error) throw parsed.error;
  return { name, version, config: parsed.data };
}

const Scopes = z.array(z.string());
const Fields = z.record(z.string(), z.unknown());

/** A connector's operations as tools. It knows nothing of customers or balances: the business wraps them to add both. */
export class Connector {
  readonly line: Line;
  private readonly tools = new Map<string, Tool>();

  constructor(
    readonly definition: Definition,
    surroundings: Surroundings,
  ) {
    this.line = new Line(definition.config, surroundings);
    for (const [name, operation] of Object.entries(definition.config.mapping.operations)) {
      this.tools.set(
        name,
        operation.kind === "read" ? this.reader(name, operation) : this.writer(name, operation),
      );
    }
  }

  tool(name: string): Tool | null {
    return this.tools.get(name) ?? null;
  }

  /** Null where the document has no health check. Otherwise the credential's scopes, where the provider tells them. */
  async checkHealth(): Promise<Result<{ scopes: string[] | null }> | null> {
    const { health } = this.definition.config.mapping;
    if (!health) return null;
    const errand = { operation: "health", exchange: health, variables: { args: {} } };
    const scopesOf = async (seen: unknown) => ({
      scopes: health.scopes ? Scopes.parse(await this.line.evaluate(health.scopes, seen)) : null,
    });
    return fetchOne(this.line, errand, scopesOf, []);
  }

  private reader(name: string, operation: ReadOperation): ReadTool {
    const { admit, ...described } = describe(name, operation);
    return {
      ...described,
      kind: "read",
      read: async (given, caller) => {
        const args = admit(given);
        return args.kind === "ok" ? read(this.line, name, operation, args.value, caller) : args;
      },
    };
  }

  private writer(name: string, operation: ActionOperation): ActionTool {
    const { admit, ...described } = describe(name, operation);
    const { line } = this;
    const { risk, undo, idempotency, lookup, async: waiting } = operation;
    return {
      ...described,
      kind: "action",
      risk,
      undo,
      terms: {
        timeoutMs: line.config.parameters.timeout_ms,
        // A job whose reply was lost may run for as long as any other.
        settleMs: Math.max(operation.settle_ms, waiting?.within_ms ?? 0),
        dedupeWindowMs: idempotency?.window_ms ?? 0,
        reversibleMs: operation.reversible_ms,
      },
      async plan(request) {
        const args = admit(request);
        if (args.kind === "failed") return args;
        return ok({
          owner: null,
          value: ok({ effects: [{ item: "", request, money: null, reservations: [] }] }),
        });
      },
      async send(request, key, withinMs) {
        const args = admit(request);
        if (args.kind === "failed") return { kind: "not_sent", failure: args.failure };
        return send(line, { name, operation, args: args.value, key }, withinMs);
      },
      poll:
        waiting?.by === "polling"
          ? (args, key, job) => poll(line, { name, operation, args, key }, job)
          : undefined,
      lookUp:
        lookup && ((args, key, insists) => lookUp(line, { name, operation, args, key }, lookup, insists)),
    };
  }
}

function describe(name: string, { description, input: schema }: Operation) {
  const input = z.fromJSONSchema(schema as Record<string, unknown>);
  return {
    name,
    description,
    input,
    /** The business offers an operation all that it knows. The operation is given only what it declares. */
    admit(given: unknown): Result<unknown> {
      const declared = Object.entries(Fields.parse(given)).filter(
        ([field, value]) => Object.hasOwn(schema.properties, field) && value !== undefined,
      );
      const parsed = input.safeParse(Object.fromEntries(declared));
      if (parsed.success) return ok(parsed.data);
      return failed(
        "UNKNOWN",
        "request_invalid",
        `The arguments do not fit ${name} (${describeIssue(parsed.error)}).`,
      );
    },
  };
}
