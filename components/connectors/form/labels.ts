import { fieldsOf, type Path } from "../editor/document-value";
import { inWords, PROTOCOL } from "../words";

// A field that is not listed here is called by its name, in words.

export const BLOCKS = new Map([
  ["protocol", "Where the provider is, and what may be reached."],
  ["identity", "How it signs in. A secret is named here, and entered under Secrets."],
  ["parameters", "Timeouts, retries, limits and the breaker. Each has a default."],
  ["mapping", "What can be asked of it, and what its replies mean."],
]);

/** By a field's name, or by its parent's and its own. */
const LABELS = new Map(
  Object.entries({
    template: "Began as the template",
    "protocol.type": "Speaks",
    "identity.type": "Signs in with",
    "signature.type": "Scheme",
    "webhooks.secret": "Signing secret",
    "webhooks.id": "Delivery id",
    "lookup.key": "Key of a record",
    "egress.hosts": "Other hosts",
    "egress.private": "Private addresses",
    "parameters.values": "Constants",
    "breaker.failures": "Opens after failures",
    "breaker.successes": "Closes after successes",
    url: "Address",
    tls: "TLS",
    staging: "This is a staging system",
    egress: "What it may reach",
    secret: "Name in the vault",
    for_reads: "Weaker secret for reads",
    token_url: "Token address",
    client_auth: "Client sent in",
    placement: "Where it goes",
    in: "Sent in",
    given: "Signature",
    signs: "Signed text",
    read_retries_ms: "Waits between a read’s retries",
    max_reply_bytes: "Largest reply, in bytes",
    max_pages: "Most pages",
    max_in_flight: "Most calls at a time",
    max_queued: "Most calls waiting",
    queue_wait_ms: "Longest wait for a turn",
    health_every_ms: "Health check every",
    stale_for_ms: "Oldest answer shown",
    shapes: "Shared expressions",
    rules: "Rules for replies",
    error: "Error message",
    health: "Health check",
    events: "Webhook events",
    input: "Arguments",
    async: "Asynchronous job",
    by: "Learns its outcome by",
    next: "Next page",
    settle_ms: "May take effect within",
    reversible_ms: "May be taken back within",
    window_ms: "Repeats are dropped for",
    within_ms: "Given up on after",
  }),
);

const OPTIONS = new Map(
  Object.entries({
    ...Object.fromEntries(Object.entries(PROTOCOL).map(([type, { label }]) => [type, label])),
    none: "Nothing",
    api_key: "API key",
    basic: "User name and password",
    bearer: "Bearer token",
    oauth2_client_credentials: "OAuth 2 client credentials",
    oauth2_refresh_token: "OAuth 2 refresh token",
    hmac: "HMAC signature",
    hmac_sha256: "HMAC-SHA256",
    standard_webhooks: "Standard Webhooks",
    sha256: "SHA-256",
    sha512: "SHA-512",
    json: "JSON",
    ok: "OK",
    money: "Moves money",
    compensable: "Another action takes it back",
    irreversible: "It stands",
    reconcile_only: "A person squares it",
  }),
);

export function labelOf(path: Path): string {
  const name = String(path.at(-1));
  return LABELS.get(path.slice(-2).join(".")) ?? LABELS.get(name) ?? inWords(name);
}

export function optionLabel(option: string): string {
  return OPTIONS.get(option) ?? inWords(option);
}

const FIRST = ["description", "risk", "input", "operations"];
const LAST = ["shapes", "rules", "error", "template"];

/** Fields are in their schema's order, but for these. */
export function rankOf(name: string): number {
  return FIRST.includes(name) ? FIRST.indexOf(name) - FIRST.length : LAST.indexOf(name) + 1;
}

/** What a folded part says of itself. */
export function summaryOf(value: unknown): string {
  if (Array.isArray(value)) return String(value.length);
  const { kind, risk, request, when, means } = fieldsOf(value);
  const { method, path } = fieldsOf(request);
  const parts = [risk === "money" ? risk : kind, means]
    .filter((part) => typeof part === "string")
    .map(optionLabel);
  const asks = typeof path === "string" ? `${method} ${path}` : when;
  return [...parts, asks].filter((part) => typeof part === "string" && part).join(" · ");
}
