import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, step } from "./run-program.mjs";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function readPackages(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/**
 * npm records what it has installed, so this also recognises an install that somebody made by hand.
 * @param {string} folder
 */
function isInstalled(folder) {
  const installed = readPackages(join(folder, "node_modules/.package-lock.json"));
  return Object.entries(readPackages(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

function requireSupportedNode() {
  if (Number.parseInt(process.versions.node, 10) >= 26) return;
  console.error(`Countersign needs Node.js 26 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** @param {string} folder */
function install(folder) {
  // Unlike `npm ci`, this leaves in place what a running product has open. No package needs its install script.
  const flags = [
    "--no-save",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  return run(["npm", "install", "--prefix", join(ROOT, folder), ...flags], { output: "on-failure" });
}

export async function installPackages() {
  requireSupportedNode();
  if (!isInstalled(".")) await step("Installing packages", () => install("."));
}

/** Whether the tests will have a Vendure server. It is GPL and large, so it has a package of its own. */
export async function provideVendure() {
  const folder = "test/providers/vendure";
  if (isInstalled(folder)) return true;
  console.error("Installing Vendure for the tests...");
  return install(folder);
}
