import { existsSync } from "node:fs";
import { findChromium, findOnPath, findPostgres } from "./find-programs.mjs";
import { run, tool } from "./run-program.mjs";

/**
 * Installs a Debian package where that takes no password. Callers look for the program again afterwards.
 * @param {string} name
 */
async function installDebianPackage(name) {
  const isRoot = process.getuid?.() === 0;
  if (!findOnPath("apt-get") || !(isRoot || findOnPath("sudo"))) return;
  const aptGet = [...(isRoot ? [] : ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
  console.error(`Installing ${name} with apt-get...`);
  await run([...aptGet, "update"], { output: "on-failure" });
  await run([...aptGet, "install", "--yes", "--no-install-recommends", name], { output: "on-failure" });
}

/** Whether the tests will have a real PostgreSQL. */
export async function providePostgres() {
  const chosen = process.env.TEST_DATABASE_URL;
  if (chosen) return chosen !== "embedded";
  if (!findPostgres()) await installDebianPackage("postgresql");
  return Boolean(findPostgres());
}

/** Whether the tests will have a browser. */
export async function provideChromium() {
  const { chromium } = await import("@playwright/test");
  if (findChromium() || existsSync(chromium.executablePath())) return true;
  await installDebianPackage("chromium");
  if (findChromium()) return true;
  console.error("Downloading Playwright's own Chromium...");
  return run(tool("playwright", "install", "chromium"));
}
