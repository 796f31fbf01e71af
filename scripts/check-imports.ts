import { readdirSync, readFileSync } from "node:fs";
import { findViolations } from "./import-rule";

const files = readdirSync("lib", { recursive: true, encoding: "utf8" })
  .filter((name) => /\.(tsx?|mjs)$/.test(name))
  .map((name) => `lib/${name}`);
const violations = files.flatMap((file) => findViolations(file, readFileSync(file, "utf8")));

if (violations.length > 0) {
  console.error(violations.join("\n"));
  process.exitCode = 1;
} else {
  console.log(`Imports point the right way in ${files.length} files.`);
}
