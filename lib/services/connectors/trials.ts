import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ConnectorConfig, Operation } from "@/lib/connectors/document/connector-document";

const Property = z.object({ type: z.string() }).catch({ type: "any" });

/** Something of a draft that the test pane can try. */
export type Trial = {
  kind: "health" | "read" | "action" | "lookup";
  operation: string;
  description: string;
  arguments: { name: string; type: string; required: boolean }[];
  movesMoney: boolean;
  /** Why it may be rendered and not sent. */
  barred: string | null;
};

export function trialsOf(draft: ConnectorConfig, published: ConnectorConfig): Trial[] {
  const harmless = { movesMoney: false, barred: null };
  const trials = Object.entries(draft.mapping.operations).flatMap(([name, operation]): Trial[] => {
    // A draft cannot talk its way out of what the published version says.
    const movesMoney = isMoney(operation) || isMoney(published.mapping.operations[name]);
    const own: Trial = {
      kind: operation.kind,
      operation: name,
      description: operation.description,
      arguments: argumentsOf(operation),
      movesMoney,
      barred: movesMoney ? whyNoMoney(draft, published) : null,
    };
    if (operation.kind === "read" || !operation.lookup) return [own];
    const description = "Finds what was sent under a key, as a run does after a lost reply.";
    return [own, { ...own, ...harmless, kind: "lookup", description }];
  });
  if (!draft.mapping.health) return trials;
  const description = "Shows that the provider is up and takes the credential.";
  return [{ kind: "health", operation: "health", description, arguments: [], ...harmless }, ...trials];
}

function isMoney(operation: Operation | undefined): boolean {
  return operation?.kind === "action" && operation.risk === "money";
}

function argumentsOf({ input: { properties, required } }: Operation): Trial["arguments"] {
  return Object.entries(properties).map(([name, property]) => ({
    name,
    type: Property.parse(property).type,
    required: required.includes(name),
  }));
}

/** A provider's test mode can share its address with the live one, and differ only in the key. */
function whyNoMoney(draft: ConnectorConfig, published: ConnectorConfig): string | null {
  if (!published.protocol.staging)
    return "A test passes no approval and no ledger, so money is sent only where the published version says that it is a staging system.";
  const accountOf = ({ protocol, identity }: ConnectorConfig) => [protocol.url, identity];
  if (isDeepStrictEqual(accountOf(draft), accountOf(published))) return null;
  return "The draft has another address or identity than the published staging system, so it may not send money.";
}
