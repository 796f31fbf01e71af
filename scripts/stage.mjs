import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, step } from "./run-program.mjs";

/**
 * A part of the build. Paths are relative to the project's root.
 * @typedef {object} Stage
 * @property {string} title
 * @property {string[]} inputs The files and folders that it is made from.
 * @property {string} stamp Records those inputs, and lies among the output so that they are deleted together.
 * @property {() => Promise<boolean>} make
 */

const NOT_AN_INPUT = /\.test\.tsx?$|^public\/widget|^lib\/platform\/db\/generated/;

/**
 * @param {string} path
 * @returns {string[]}
 */
function listFiles(path) {
  const entry = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!entry || NOT_AN_INPUT.test(path)) return [];
  if (!entry.isDirectory()) return [path];
  return readdirSync(join(ROOT, path)).flatMap((name) => listFiles(join(path, name)));
}

/** @param {Stage} stage */
function fingerprint({ inputs }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(listFiles).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex");
}

/** @param {Stage} stage */
export function isFresh(stage) {
  const stamp = join(ROOT, stage.stamp);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(stage);
}

/**
 * Makes a stage unless its inputs are unchanged. Two builds in one checkout take turns.
 * @param {Stage} stage
 */
export async function ensure(stage) {
  if (isFresh(stage)) return;
  // Not imported above, because this file loads before the packages are installed.
  const { lock } = await import("proper-lockfile");
  const release = await lock(join(ROOT, "node_modules"), {
    lockfilePath: join(ROOT, "node_modules/.build-lock"),
    retries: { retries: 3000, factor: 1, minTimeout: 200 },
  });
  if (!isFresh(stage)) {
    const inputs = fingerprint(stage);
    rmSync(join(ROOT, stage.stamp), { force: true });
    await step(stage.title, stage.make);
    writeFileSync(join(ROOT, stage.stamp), inputs);
  }
  await release();
}
