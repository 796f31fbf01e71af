import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  // Otherwise a lock file in any folder above the checkout moves the server within the output.
  outputFileTracingRoot: import.meta.dirname,
  // `npm test` checks the types, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Keeps 127.0.0.1 from being rewritten to localhost, which is another origin to cookies.
  skipProxyUrlNormalize: true,
  poweredByHeader: false,
  // Otherwise `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
};

export default config;
