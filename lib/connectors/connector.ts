import { z } from "zod";
import { ok } from "@/lib/core/failure";
import type { ActionTool, ReadTool, Tool } from "@/lib/core/tool";
import type { Documents } from "@/lib/platform/documents";
import type { Vault } from "@/lib/platform/vault";
import { Dispatcher } from "./dispatcher";
import { type ActionOperation, ConnectorDocument, type Events, type ReadOperation } from "./document";
import { HttpTransport, type ReadSecret } from "./http";

/** One published version of a connector. */
export type Connector = {
  version: number;
  events: Events | undefined;
  tool(name: string, secrets: ReadSecret): Tool | null;
};

export function compileConnector(_name: string, version: number, body: unknown): Connector {
  const config = ConnectorDocument.parse(body);
  const transport = new HttpTransport(config);
  const operations = new Map(
    Object.entries(config.mapping).map(([name, operation]) => {
      const described = {
        name,
        description: operation.description,
        input: z.fromJSONSchema(operation.input),
      };
      return [name, { operation, described }];
    }),
  );

  return {
    version,
    events: config.protocol.events,
    tool(name, secrets) {
      const found = operations.get(name);
      if (!found) return null;
      const { operation, described } = found;
      const dispatcher = new Dispatcher(config.parameters, transport, secrets);
      return operation.kind === "read"
        ? { ...described, ...reader(operation, dispatcher) }
        : { ...described, ...writer(operation, dispatcher, config.parameters.timeout_ms) };
    },
  };
}

type Behaviour<Kind extends Tool> = Omit<Kind, "name" | "description" | "input">;

// A connector knows nothing of customers or balances. The business wraps its tools to add both.

function reader(operation: ReadOperation, dispatcher: Dispatcher): Behaviour<ReadTool> {
  return {
    kind: "read",
    async read(args, { signal }) {
      const result = await dispatcher.read(operation, args, signal);
      return result.kind === "ok" ? ok({ owner: null, value: result.value }) : result;
    },
  };
}

function writer(
  operation: ActionOperation,
  dispatcher: Dispatcher,
  timeoutMs: number,
): Behaviour<ActionTool> {
  const { risk, undo, settle_ms, reversible_ms, idempotency, lookup } = operation;
  return {
    kind: "action",
    risk,
    undo,
    terms: {
      timeoutMs,
      settleMs: settle_ms,
      dedupeWindowMs: idempotency?.window_ms ?? 0,
      reversibleMs: reversible_ms,
    },
    plan: async (request) =>
      ok({ owner: null, value: ok({ effects: [{ item: "", request, money: null, reservations: [] }] }) }),
    send: (request, key, withinMs) => dispatcher.send(operation, request, key, withinMs),
    lookUp: lookup && ((request, key) => dispatcher.lookUp(lookup, request, key)),
  };
}

/** Finds an operation among a workspace's connectors: first those that the run has pinned, at those versions. */
export function connectorTools(connectors: Documents<Connector>, vault: Vault) {
  return async (workspaceId: string, operation: string, pins: Record<string, number>) => {
    const secrets: ReadSecret = (secret) => vault.read(workspaceId, secret);
    for (const [name, version] of Object.entries(pins)) {
      const tool = (await connectors.at(workspaceId, name, version)).tool(operation, secrets);
      if (tool) return { tool, pins };
    }
    for (const name of await connectors.names(workspaceId)) {
      const connector = Object.hasOwn(pins, name) ? null : await connectors.latest(workspaceId, name);
      const tool = connector?.tool(operation, secrets);
      if (connector && tool) return { tool, pins: { ...pins, [name]: connector.version } };
    }
    return null;
  };
}
