import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { buildClientSchema, NoDeprecatedCustomRule, specifiedRules, validate } from "graphql";

export const API_VERSION = "2026-10";

// Shopify publishes its schema inside a tool with many dependencies, so only that archive is fetched, once.
const PACKAGE = "@shopify/dev-mcp@1.16.0";
const SHA512 = "tqgRnK7sQhjew+htxtleTH23nXB5fZcsrhWgEkomsorGXvLOB2mh2upwZm8uzuTDNTZnqtLMe64yIwh6s2awtw==";
const MEMBER = `package/dist/data/admin_${API_VERSION}.json.gz`;

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/shopify", import.meta.url));

function fetchSchema(file: string) {
  mkdirSync(CACHE, { recursive: true });
  const cwd = mkdtempSync(join(CACHE, "fetch-"));
  try {
    const archive = execFileSync("npm", ["pack", PACKAGE, "--loglevel=error"], {
      cwd,
      encoding: "utf8",
    }).trim();
    const digest = createHash("sha512")
      .update(readFileSync(join(cwd, archive)))
      .digest("base64");
    if (digest !== SHA512) throw new Error(`${PACKAGE} is not the archive that was pinned`);
    execFileSync("tar", ["-xzf", archive, MEMBER], { cwd });
    // In one step, because two test files may fetch it at once.
    renameSync(join(cwd, MEMBER), file);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function loadSchema() {
  const file = join(CACHE, `${API_VERSION}-${SHA512.slice(0, 8)}.json.gz`);
  if (!existsSync(file)) fetchSchema(file);
  return buildClientSchema(JSON.parse(gunzipSync(readFileSync(file)).toString()).data, { assumeValid: true });
}

export const schema = loadSchema();

/** What is wrong with a parsed query, anything deprecated included. */
export function problemsIn(query): string[] {
  return validate(schema, query, [...specifiedRules, NoDeprecatedCustomRule]).map(({ message }) => message);
}
