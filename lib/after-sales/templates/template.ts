import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import type { ProtocolType } from "@/lib/connectors/document/protocol";

/** A document to start from, and what its admin needs to know. It is data: the runtime has no code for any provider. */
export type Template<Type extends ProtocolType = ProtocolType> = {
  /** One sentence, for the gallery. */
  summary: string;
  /** What to do at the provider, in order. */
  steps: string[];
  /** The places in the document that each install must fill in. Until then they hold an example. */
  fields: { path: string[]; label: string; help?: string }[];
  /** By the name that the document refers to each. The connector works without an optional one. */
  secrets: Record<string, { label: string; help?: string; optional?: boolean }>;
  /** What the credential must be allowed, in the provider's words. A health check may report what it is. */
  scopes: string[];
  /** What its tests run against, as the end of "Tested against …". */
  testedAgainst: string;
  /** `template` holds its id. */
  document: ConnectorDocument<Type> & { template: string };
};
