import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { FULL_REST_MAPPING as mapping, REST_CHANGES } from "./rest-changes";
import { REST_DOCUMENT } from "./rest-shop";

const { protocol } = REST_DOCUMENT;
const { create_refund, send_message } = mapping.operations;

const keepsKeys = { idempotency: { window_ms: 86_400_000 }, settle_ms: 1000 };

/** The demo's sandbox is a REST shop with every endpoint. Its port changes with each start, so its address is in the vault. */
export const SANDBOX_SHOP = {
  ...REST_DOCUMENT,
  title: "Sandbox shop",
  protocol: { ...protocol, url: { secret: "url" }, staging: true, egress: { private: ["127.0.0.1"] } },
  // Its faults are switched on and off at a click, and nobody should have to wait to see it recover.
  parameters: { breaker: { probe_after_ms: 1000 } },
  mapping: {
    ...mapping,
    operations: {
      ...mapping.operations,
      ...Object.fromEntries(
        Object.entries(REST_CHANGES).map(([name, change]) => [name, { ...change, ...keepsKeys }]),
      ),
      create_refund: { ...create_refund, ...keepsKeys },
      send_message: { ...send_message, ...keepsKeys },
    },
  },
} satisfies ConnectorDocument<"http">;
