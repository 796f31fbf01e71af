import type { ProtocolType } from "../document/protocol";
import { graphqlTransport } from "./graphql";
import { httpTransport } from "./http";
import type { RequestOf, Setting, Transport } from "./transport";

const TRANSPORTS: { [Type in ProtocolType]?: (setting: Setting<Type>) => Transport<RequestOf<Type>> } = {
  http: httpTransport,
  graphql: graphqlTransport,
};

export function openTransport(setting: Setting): Transport {
  // A document's requests are its protocol's, which a lookup by a union of types cannot show the compiler.
  return (TRANSPORTS[setting.config.protocol.type] as (setting: Setting) => Transport)(setting);
}
