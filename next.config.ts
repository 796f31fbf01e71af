import type { NextConfig } from "next";

/** Money moves on a click in the console, so no other page may frame it. */
const CONSOLE_HEADERS = [
  { key: "content-security-policy", value: "frame-ancestors 'none'; base-uri 'none'; object-src 'none'" },
  { key: "x-frame-options", value: "DENY" },
  { key: "x-content-type-options", value: "nosniff" },
  { key: "referrer-policy", value: "same-origin" },
];

const config: NextConfig = {
  output: "standalone",
  // Otherwise a lock file in any folder above the checkout moves the server within the output.
  outputFileTracingRoot: import.meta.dirname,
  // `npm test` checks the types, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Keeps 127.0.0.1 from being rewritten to localhost, which is another origin to cookies.
  skipProxyUrlNormalize: true,
  poweredByHeader: false,
  // Otherwise `next dev` logs each server action's arguments, which can hold a secret.
  logging: { serverFunctions: false },
  // Otherwise `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  // The widget is made to be framed, and says by whom itself. The chat's own page has as strict a policy.
  headers: async () => [{ source: "/((?!chat/|widget/|widget$|widget\\.js$).*)", headers: CONSOLE_HEADERS }],
  experimental: { agentUpgrade: false },
};

export default config;
